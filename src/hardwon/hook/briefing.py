"""Write a conversation's briefing: the rules once, a line each, and then only what has changed.

The hook gives it the rules in its index, and every other caller those in the store.
"""

from collections.abc import Callable, Container, Mapping, Sequence, Set
from typing import NamedTuple

from hardwon.core.checksum import checksum
from hardwon.core.choices import Status
from hardwon.core.text import words
from hardwon.core.text.fence import BRIEFING, fence
from hardwon.core.text.words import estimate_tokens
from hardwon.hook.context import Briefed, Context, Said

_INTRO = (
    "The operator's standing rules. Each holds for every task, unless they now say otherwise. "
    "Of two by one person that disagree, the later holds."
)
# Enough of an id to tell one briefing's rules apart, when a later line withdraws one.
_TAG_DIGITS = 4
_NOTE_CHARS = 110
_MOST_ON_TRIAL = 3


class Rule(NamedTuple):
    """All that a briefing needs of a rule or a pin."""

    id: str
    status: Status
    text: str
    """On one line, after any paths that it is for."""
    pinned: bool
    last_said: str
    person: str
    """Empty if no one was named."""
    rank: float
    """Those said most often and most lately rank highest, and get the room first."""
    said: Said
    replaces: Sequence[str]
    is_held: bool
    wording: int
    """The same for a passage of a file that has the rule's words."""
    meaning: int
    """The same for rules that are equal."""
    marker: str = ""
    """What marks it in a synced file."""
    about: str = ""
    """If the user's later words have led to this proposal, the rule that they go against."""
    file: str = ""
    quote: str = ""
    """The instruction file that states it, and the `comparable` form of its words there."""
    is_unaccepted: bool = False


Draw = Callable[[list[str]], Container[str]]
"""Says which of some candidates their trials show."""


def brief(
    rules: Sequence[Rule], context: Context, in_files: Set[str], size: int, draw: Draw | None = None
) -> tuple[str | None, Briefed]:
    """Return the lines that a context lacks, and the record of them.

    `in_files` has the markers of the rules that the host loads by itself. Pins come anyway.
    """
    rules = _with_later_words(rules)
    ranked = sorted(rules, key=lambda rule: (rule.pinned, rule.rank), reverse=True)
    active = _without_repeats([rule for rule in ranked if rule.status == "active"], context)
    loaded = {rule.id for rule in active if rule.marker in in_files and not rule.pinned}
    known = context.rules | context.left_out | loaded
    new = [rule for rule in active if rule.id not in known]
    said_here = [rule.id for rule in new if context.has_said(rule.said)]
    changed = [x for x in active if x.id in context.rules and context.has_other(x.id, x.text)]
    lines = {x.id: _line(x, context) for x in (*changed, *new) if x.id not in said_here}
    by_id = {rule.id: rule for rule in rules}
    # A file that has not been synced since still gives the host a rule that was retired.
    outdated = {
        x.id for x in rules if x.status == "retired" and x.marker in in_files and not x.file
    }
    unsaid = set() if context.briefings else outdated
    gone = _withdrawals((context.rules | unsaid) - {rule.id for rule in active}, by_id)
    replaced = {id for rule in (*new, *changed) for id in rule.replaces}
    head = [line for id, line in gone.items() if id not in replaced]
    if not context.is_briefed:
        head = [_INTRO, *head]
        room = _room([*head, *lines.values()], size)
        lines |= _on_trial(ranked, context, room, draw) if draw else {}
    head = head[: size // (2 * _NOTE_CHARS)]
    fitting = _fit(lines, _room(head, size))
    left_out = [by_id[id] for id in lines if id not in fitting]
    shown = sorted(fitting, key=lambda id: (by_id[id].pinned, by_id[id].last_said), reverse=True)
    text = None
    if lines or head[not context.is_briefed :]:
        text = fence(BRIEFING, "\n".join([*head, *map(lines.__getitem__, shown), *_note(left_out)]))
    return text, Briefed(
        shown=tuple(shown),
        said_here=tuple(said_here),
        left_out=tuple(rule.id for rule in left_out),
        withdrawn=tuple(gone),
        card_tokens=estimate_tokens(text) if text else 0,
        entry_tokens={id: estimate_tokens(lines[id]) for id in shown},
        texts={id: checksum(by_id[id].text) for id in (*shown, *said_here)},
    )


def wording_of(text: str) -> int:
    return checksum(words.normalize(text).rstrip(".!;,"))


def _with_later_words(rules: Sequence[Rule]) -> list[Rule]:
    """Put what the user has since said against a rule beside it, while that waits for review."""
    waiting = sorted((x for x in rules if x.about and x.status == "candidate"), key=_last_said)
    later = {proposal.about: proposal.text for proposal in waiting}
    return [
        _with_words(x, later[x.id]) if x.id in later else x
        for x in rules
        if x.id in later or not x.is_unaccepted
    ]


def _with_words(rule: Rule, said: str) -> Rule:
    """A host follows a file's line even if it is not accepted, so it hears what overrules it."""
    status = "active" if rule.file and rule.status == "candidate" else rule.status
    ending = "and the file has yet to be changed" if rule.file else "but has not changed this rule"
    return rule._replace(text=f"{rule.text} ({said}, {ending}.)", marker="", status=status)


def _last_said(rule: Rule) -> str:
    return rule.last_said


def _without_repeats(active: Sequence[Rule], context: Context) -> list[Rule]:
    """Keep one of each set of equal rules: the first, unless the context has another."""
    kept: dict[int, Rule] = {}
    for rule in active:
        if rule.meaning not in kept or rule.id in context.rules:
            kept[rule.meaning] = rule
    return list(kept.values())


def _line(rule: Rule, context: Context) -> str:
    if earlier := [_tag(id) for id in rule.replaces if id in context.rules]:
        opening = f"Changed rule {_tag(rule.id)}, in place of {earlier[-1]}:"
    elif rule.id in context.rules:
        opening = f"Changed rule {_tag(rule.id)}:"
    else:
        opening = f"New rule {_tag(rule.id)}:" if context.is_briefed else f"- {_tag(rule.id)}"
    return f"{opening} ({rule.last_said[:10]}{rule.person and f', {rule.person}'}) {rule.text}"


def _tag(id: str) -> str:
    return f"[{id[:_TAG_DIGITS]}]"


def _withdrawals(ids: Set[str], rules: Mapping[str, Rule]) -> dict[str, str]:
    """Write the line that withdraws each of these rules, except for those that are now on trial."""
    lines = {}
    for id in sorted(ids):
        if (rule := rules.get(id)) is None or rule.status != "candidate":
            is_cut = rule and len(rule.text) > _NOTE_CHARS
            text = f": {rule.text[:_NOTE_CHARS]}{'…' if is_cut else ''}" if rule else "."
            lines[id] = f"Withdrawn rule {_tag(id)}, which no longer holds{text}"
    return lines


def _on_trial(rules: Sequence[Rule], context: Context, room: int, draw: Draw) -> dict[str, str]:
    """Draw the candidate rules to show, in the room that is left after the active ones."""
    lines = {
        rule.id: _line(rule, context)
        for rule in rules
        if rule.status == "candidate" and not rule.is_held and not context.has_said(rule.said)
    }
    tried = list(_fit(lines, room))[:_MOST_ON_TRIAL]
    shown = draw(tried) if tried else ()
    return {id: lines[id] for id in tried if id in shown}


def _room(lines: Sequence[str], size: int) -> int:
    return size - sum(len(line) + 1 for line in lines) - len(fence(BRIEFING, "")) - _NOTE_CHARS


def _fit(lines: Mapping[str, str], room: int) -> dict[str, str]:
    """Return the lines that fit, taking them in order."""
    fitting = {}
    for id, line in lines.items():
        if len(line) < room:
            fitting[id] = line
            room -= len(line) + 1
    return fitting


def _note(left_out: Sequence[Rule]) -> list[str]:
    if not left_out:
        return []
    pins = sum(rule.pinned for rule in left_out)
    pinned = f", {pins} of them pinned" if pins else ""
    return [
        f"{len(left_out)} more left out for space{pinned}. A card has any that bears on a task."
    ]
