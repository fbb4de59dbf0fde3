"""Tell a newcomer what a replay found, in a page that they will read."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from hardwon.core.records import Usage
from hardwon.core.text.passages import excerpt
from hardwon.core.text.render import counted
from hardwon.lab.replay.play import ReplayedTurn, Stored

_LISTED = 12
_LINE_CHARS = 110
_CARD_LINES = 8


def account(played: Sequence[ReplayedTurn], with_model: bool) -> str:
    last = {stored.id: stored for turn in played for stored in turn.stored}
    rules = [stored for stored in last.values() if stored.target == "rules"]
    active = sorted((x for x in rules if x.status == "active"), key=lambda x: -len(x.quotes))
    waiting = sum(rule.status == "candidate" for rule in rules)
    conversations = len({turn.conversation for turn in played})
    sections = [
        [f"Replayed {counted(len(played), 'prompt')} in {counted(conversations, 'conversation')}."],
        _taught(active, waiting),
        _repeated(active, played),
        _stopped(last, played),
        _added(played),
        _cost(sum((turn.usage for turn in played), Usage()), with_model),
    ]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _taught(active: Sequence[Stored], waiting: int) -> Iterator[str]:
    yield f"You would have taught {counted(len(active), 'rule')}{':' if active else '.'}"
    yield from (f"  - {_line(rule.text or '')}" for rule in active[:_LISTED])
    if len(active) > _LISTED:
        yield f"  and {len(active) - _LISTED} more, which --json or --keep DIR gives."
    if waiting:
        yield f"{waiting} more would have waited for your review."


def _repeated(active: Sequence[Stored], played: Sequence[ReplayedTurn]) -> Iterator[str]:
    repeated = [rule for rule in active if len(rule.quotes) > 1]
    if not repeated:
        yield "No rule was said more than once."
        return
    yield "What you said more than once:"
    for rule in repeated[: _LISTED // 2]:
        yield f'  {len(rule.quotes):3} times  "{_line(rule.quotes[-1])}"'
    if needless := sum(_times_already_briefed(played)):
        yield f"{counted(needless, 'time')}, the agent would already have had the rule."


def _times_already_briefed(played: Sequence[ReplayedTurn]) -> Iterator[bool]:
    briefed: set[tuple[str, str]] = set()
    sayings: dict[str, int] = {}
    for turn in played:
        briefed |= {(turn.conversation, id) for id in turn.briefed}
        for stored in turn.stored:
            if len(stored.quotes) > sayings.get(stored.id, 0):
                yield (turn.conversation, stored.id) in briefed
            sayings[stored.id] = len(stored.quotes)


def _stopped(last: Mapping[str, Stored], played: Sequence[ReplayedTurn]) -> Iterator[str]:
    stops = Counter(str(stop["id"]) for turn in played for stop in turn.stopped if stop["id"])
    if stops:
        calls = counted(sum(turn.calls for turn in played), "call")
        yield f"Guards would have stopped {stops.total():,} of {calls}:"
        for id, times in stops.most_common(_LISTED // 2):
            yield f"  {times:3} times  {_line(last[id].text or '')}"
    if turns := sum(bool(turn.sent_back) for turn in played):
        yield f"Guards would have sent the agent back from {counted(turns, 'turn')}."


def _added(played: Sequence[ReplayedTurn]) -> Iterator[str]:
    briefed = {turn.conversation for turn in played if turn.briefing}
    cards = [turn.card for turn in played if turn.card]
    texts = [text or "" for turn in played for text in (turn.briefing, turn.card)]
    texts += [failure.card for turn in played for failure in turn.after_failures]
    yield "What hardwon would have added:"
    yield f"  a briefing of the rules to {counted(len(briefed), 'conversation')}"
    yield f"  a card to {counted(len(cards), 'prompt')} ({len(cards) / len(played):.1%})"
    yield f"  about {sum(map(len, texts)) // len(played):,} characters for each prompt, in all"
    if cards:
        yield "The last card:"
        yield from (
            f"  {_line(line)}" for line in cards[-1].split("\n")[2:-1][:_CARD_LINES] if line
        )


def _cost(usage: Usage, with_model: bool) -> Iterator[str]:
    if with_model:
        cost = "" if usage.cost is None else f", at ${usage.cost:.2f}"
        yield f"Distilling took {counted(usage.calls, 'call')}{cost}."
    else:
        yield "No model was used. With one, such as --model claude-cli, far more rules are found."
    yield "Your store is unchanged."


def _line(text: str) -> str:
    return excerpt(" ".join(text.split()), _LINE_CHARS)
