"""Hold a guard that a model proposes to what was said, and to what the project really has."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from hardwon.core.errors import InputError
from hardwon.core.records import Guard, LearnedGuard, Trigger
from hardwon.core.text import words
from hardwon.guards.findings import FINISH
from hardwon.guards.from_words import is_too_wide
from hardwon.guards.needs import alternatives
from hardwon.guards.programs import RUN_TASKS, TAKE_TARGETS
from hardwon.guards.state import TRUNKS
from hardwon.guards.triggers import checked_guard, fault_in, parse_terms, parse_triggers
from hardwon.rules.distill.checks import RefusedError
from hardwon.rules.distill.project import Project
from hardwon.rules.distill.request import GuardProposal

_MOST_TERMS = 8


def guard_in(
    proposal: GuardProposal, given: str, own_words: str, project: Project
) -> LearnedGuard | None:
    """Return a proposal's guard, if it has one. `own_words` are its rule's quote and text.

    Leaving out one trigger or one alternative is harmless. Leaving out a need, or a whole kind of
    condition, would make another guard, so that raises `RefusedError`.
    """
    if not (written := (proposal.stop_on or proposal.remind_on)[:_MOST_TERMS]):
        return None
    known = _Known(given, project)
    triggers: list[Trigger] = []
    why = f"{written[0][:60]!r} is too wide, or was never said or used here"
    for one in written:
        try:
            found = parse_triggers([one])
            triggers += (x for x in found if known.has_trigger(x) and not is_too_wide(x, own_words))
        except InputError as error:
            why = str(error).rstrip(".")
    if not triggers:
        raise RefusedError(why)
    try:
        conditions = _some_of_each_kind(parse_terms(proposal.only_if), known.has_term)
        needs = tuple(map(known.need, parse_terms(proposal.needs)))
        checked_guard(Guard(tuple(triggers), "stop", conditions, needs))
    except InputError as error:
        raise RefusedError(str(error).rstrip(".")) from error
    if not needs and FINISH in map(str, triggers):
        raise RefusedError("it would send the agent back with nothing to do")
    guard = LearnedGuard(tuple(triggers), "stop", "", conditions, needs, proposal.agents_only)
    return guard if proposal.stop_on else replace(guard, action="remind")


class _Known:
    """The commands and paths that were said, or that the project has."""

    def __init__(self, given: str, project: Project) -> None:
        self._said = set(words.terms(given))
        self._project = project

    def has_trigger(self, trigger: Trigger) -> bool:
        if trigger.kind in ("moment", "path"):
            return trigger.kind == "moment" or self._has_path(trigger.pattern)
        # A command may have a word that goes without saying, as `git` does for "never push".
        is_used = trigger.kind == "command" and self._project.has_command(trigger.pattern)
        return any(self._are_said(trigger.pattern)) or is_used

    def has_term(self, term: str) -> bool:
        kind, _, value = term.partition(":")
        if kind == "branch":
            return value in TRUNKS or all(self._are_said(value))
        return kind != "changed" or self._has_path(value)

    def need(self, need: str) -> str:
        """Return a need, with only those of its commands that are known."""
        kind, _, value = need.partition(":")
        if kind == "ran" and (known := list(filter(self._has_command, alternatives(value)))):
            return f"ran:{'|'.join(known)}"
        if kind == "ran" or not self.has_term(need):
            raise RefusedError(f"{need[:60]!r} is too wide, or was never said or used here")
        return need

    def _has_command(self, pattern: str) -> bool:
        trigger, said = Trigger("command", pattern), self._are_said(pattern)
        is_bare = pattern.removesuffix(" run") in RUN_TASKS | TAKE_TARGETS
        if fault_in(trigger) or is_bare or is_too_wide(trigger, ""):
            return False
        return (any(said) and all(said)) or self._project.has_command(pattern)

    def _has_path(self, glob: str) -> bool:
        said = self._are_said(glob)
        return (any(said) and all(said)) or self._project.has_file(glob)

    def _are_said(self, pattern: str) -> list[bool]:
        return [term in self._said for term in words.terms(re.sub(r"\\[a-zA-Z]", " ", pattern))]


def _some_of_each_kind(terms: Sequence[str], is_known: Callable[[str], bool]) -> tuple[str, ...]:
    kept = tuple(filter(is_known, terms))
    for term in terms:
        if not any(one.startswith(term.partition(":")[0]) for one in kept):
            raise RefusedError(f"{term[:60]!r} was never said or used here")
    return kept
