"""Read a project's past conversations from a host's own transcripts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import chain, islice
from pathlib import Path

from hardwon.core import limits
from hardwon.core.clock import stamp
from hardwon.core.records import Progress
from hardwon.core.text.message import is_host_prose, own_words
from hardwon.core.worktrees import worktrees_of
from hardwon.hosts import transcript
from hardwon.hosts.host import Host, Record, Said
from hardwon.hosts.recordings import RecordedCall, RecordedTurn

_HEAD_RECORDS = 50
# A character is at most four bytes, so this much of any text is within the limit.
_TEXT_CHARS = limits.TEXT_BYTES // 4


def past_turns(host: Host, root: Path, progress: Progress) -> list[RecordedTurn]:
    """Return the past turns from every checkout of the repository, in time order."""
    roots = list(map(Path, worktrees_of(str(root))))
    places = (place for checkout in roots for place in host.transcripts(str(checkout)))
    paths = sorted({path for folder, glob in places for path in Path(folder).glob(glob)})
    turns: dict[tuple[str, str], RecordedTurn] = {}
    for done, path in enumerate(paths, 1):
        for records in (
            host.conversations(str(path)) if host.conversations else [transcript.records(str(path))]
        ):
            for turn in _turns_here(host, path, iter(records), roots):
                # A conversation that was forked is there twice, to the word and the millisecond.
                turns.setdefault((turn.time, turn.prompt), turn)
        progress("Reading conversations", done, len(paths))
    return sorted(turns.values(), key=lambda turn: turn.time)


def _turns_here(
    host: Host, path: Path, records: Iterator[Record], roots: Sequence[Path]
) -> Iterator[RecordedTurn]:
    head = list(islice(records, _HEAD_RECORDS))
    if conversation := _conversation(path, head, roots):
        yield from _turns(host, path, chain(head, records), conversation)


def _conversation(path: Path, head: list[Record], roots: Sequence[Path]) -> str | None:
    """Return a conversation's id, from its first records.

    None for another project's or a subagent's.
    """
    head = head + [
        r["payload"]
        for r in head
        if r.get("type") == "session_meta" and isinstance(r.get("payload"), dict)
    ]

    def first(key: str, records: Sequence[Record] = head) -> object:
        return next((record[key] for record in records if record.get(key)), None)

    folder = first("cwd")
    if isinstance(folder, str) and not any(map(Path(folder).resolve().is_relative_to, roots)):
        return None
    if first("kind") == "subagent" or isinstance(first("source", head[-1:]), dict):
        return None
    openings = [r for r in head if r.get("type") in ("session", None) and "cwd" in r]
    return str(first("sessionId") or first("id", openings) or path.stem)


def _turns(
    host: Host, path: Path, records: Iterable[Record], conversation: str
) -> Iterator[RecordedTurn]:
    turn: RecordedTurn | None = None
    since: list[Said] = []
    for record in records:
        for said in transcript.said_in(host.said, record):
            said = said._replace(text=said.text[:_TEXT_CHARS])
            if said.by != "operator":
                since += [said] if said.text or said.by == "interruption" else []
            elif (own := own_words(said.text)) and not is_host_prose(own):
                yield from [_finished(turn, since)] if turn else ()
                number, time, since = turn.number + 1 if turn else 0, _time(record, path), []
                turn = RecordedTurn(
                    conversation=conversation, number=number, time=time, prompt=said.text
                )
    yield from [_finished(turn, since)] if turn else ()


def _finished(turn: RecordedTurn, since: Sequence[Said]) -> RecordedTurn:
    """Complete a turn with its calls and its answer.

    A refusal belongs to the last call before it.
    """
    calls, last_step = [], ""
    for said in since:
        last_step = said.text if said.by == "step" else last_step
        if said.by == "refusal":
            tool, _, given = last_step.removeprefix("(").removesuffix(")").partition(": ")
            calls.append(RecordedCall(tool=tool, input=given, refusal=said.text))
    lines = [said.text for said in since if said.by in ("agent", "step")]
    return replace(
        turn,
        calls=tuple(calls),
        answer=next((said.text for said in since[-1:] if said.by == "agent"), None),
        unfinished=transcript.last_distinct_steps(lines).strip()[-_TEXT_CHARS:],
    )


def _time(record: Record, path: Path) -> str:
    try:
        return stamp(datetime.fromisoformat(record["timestamp"]))
    except (LookupError, TypeError, ValueError, OverflowError):
        return stamp(datetime.fromtimestamp(path.stat().st_mtime))
