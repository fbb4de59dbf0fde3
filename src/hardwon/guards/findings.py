"""Which guards apply to a call or to a turn's end, and which of them it would break."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hardwon.core.choices import Action
from hardwon.guards.call import Call
from hardwon.guards.matching import is_command, places, reports_on, searched_text
from hardwon.guards.moments import Moment, really_is
from hardwon.guards.needs import Unmet, alternatives, hold, unmet, values_of
from hardwon.guards.shell import Command, commands
from hardwon.guards.stakes import Stakes
from hardwon.guards.state import Checkout, Work

FINISH = "finish"
TRIGGER_KINDS = ("command", "path", "text", "tool", "moment")


class ReadyTrigger(NamedTuple):
    """A `Trigger`, in the form that the hook keeps."""

    kind: str
    pattern: str
    unless: tuple[str, ...] = ()
    folder: str = ""
    learned_from: str | None = None


class ReadyGuard(NamedTuple):
    """All that checking a call needs of one guard of an active lesson."""

    id: str
    action: Action
    triggers: tuple[ReadyTrigger, ...]
    conditions: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    text: str = ""
    source: str = ""
    """These two are what the agent is told of it."""
    wording: int = 0
    """A checksum of the lesson's text."""
    keys: tuple[tuple[str, ...], ...] = ()
    """Each is a kind, and the texts that a call must hold before the guard is worth loading."""

    def may_apply(self, call: Call) -> bool:
        """Whether a call has the texts of some trigger, as the hook's index would find."""
        keys = (key for key in self.keys if key[0] in TRIGGER_KINDS)
        return any(has_texts(searched_text(kind, call), texts) for kind, *texts in keys)

    @property
    def is_at_finish(self) -> bool:
        return any((one.kind, one.pattern) == ("moment", FINISH) for one in self.triggers)


class Finding(NamedTuple):
    """A guard applies, and it is known whether that is kept."""

    id: str
    action: Action
    text: str
    source: str
    has_needs: bool = False
    unmet: tuple[Unmet, ...] = ()

    @property
    def is_broken(self) -> bool:
        return bool(self.unmet) or not self.has_needs

    @property
    def why(self) -> str:
        return " ".join(one.why for one in self.unmet)


def at_call(guards: Iterable[ReadyGuard], call: Call, work: Work) -> list[Finding]:
    """Return a finding for each guard that applies to a call, whatever came of earlier ones."""
    found: list[Finding] = []
    known: dict[Moment, Stakes] = {}
    for guard in guards:
        matched = {one: places(one, call, work, guard.paths) for one in guard.triggers}
        stakes = [
            known.setdefault(moment, Stakes(call, moment, checkout))
            for trigger, moments in matched.items()
            for moment in moments
            if (checkout := _checkout_for(guard, trigger, moment, call, work))
        ]
        action = _action(guard, [trigger for trigger in matched if matched[trigger]], call)
        found += _finding(guard._replace(action=action), stakes)
    return found


def at_finish(guards: Iterable[ReadyGuard], work: Work) -> list[Finding]:
    """Return a finding for each guard that applies as a turn ends. None does if nothing changed."""
    guards = [guard for guard in guards if guard.is_at_finish]
    checkouts = work.checkouts() if guards else ()
    stakes = [Stakes(Call(root=one.root), Moment("finish"), one) for one in checkouts]
    changed = [one for one in stakes if one.files]
    return [found for guard in guards for found in _finding(guard, changed)]


def has_texts(text: str, required: Iterable[str]) -> bool:
    return bool(text) and all(map(text.__contains__, required))


def needed_in(call: Call, guards: Iterable[ReadyGuard]) -> list[Command]:
    """Return a call's commands that would meet a need of these guards."""
    text = searched_text("ran", call)
    near = (x for x in guards if any(k[0] == "ran" and has_texts(text, k[1:]) for k in x.keys))
    needs = (value for guard in near for value in values_of("ran", guard.needs))
    wanted = {one for value in needs for one in alternatives(value)}
    line = commands(call.command) if wanted else ()
    return [command for command in line if any(is_command(one, command) for one in wanted)]


def _checkout_for(
    guard: ReadyGuard, trigger: ReadyTrigger, moment: Moment, call: Call, work: Work
) -> Checkout | None:
    """Return where a match is judged. A moment in another project is none of this one's."""
    if trigger.kind != "moment":
        has_terms = guard.conditions or guard.needs
        return (work.checkout(call, moment.folder) if has_terms else None) or Checkout()
    checkout = work.checkout(call, moment.folder)
    return checkout if checkout and really_is(moment, checkout) else None


def _finding(guard: ReadyGuard, stakes: Sequence[Stakes]) -> Iterator[Finding]:
    """At a moment, a rule that is for some files applies only if one of those is at stake."""
    is_of_moments = all(trigger.kind == "moment" for trigger in guard.triggers)
    scope = [f"changed:{glob}" for glob in guard.paths if is_of_moments]
    stakes = [x for x in dict.fromkeys(stakes) if hold(guard.conditions, x) and hold(scope, x)]
    narrowing = guard.conditions if values_of("changed", guard.conditions) else scope
    each = [one for at in stakes for one in unmet(guard.needs, narrowing, at)]
    missing = tuple({one.need: one for one in each if one.why}.values())
    if stakes and (missing or not each):
        yield Finding(guard.id, guard.action, guard.text, guard.source, bool(guard.needs), missing)


def _action(guard: ReadyGuard, matched: Sequence[ReadyTrigger], call: Call) -> Action:
    """Behind a pipe, no one would learn that a failing command has come to work. So only remind."""
    is_for_a_failure = all(trigger.learned_from == "failure" for trigger in matched)
    is_hidden = is_for_a_failure and not any(reports_on(trigger, call) for trigger in matched)
    return "remind" if is_hidden else guard.action
