"""Read a project's past conversations from a host's own transcripts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from hardwon.core import limits
from hardwon.core.clock import stamp
from hardwon.core.records import Progress
from hardwon.core.text.message import is_host_prose, own_words
from hardwon.core.worktrees import worktrees_of
from hardwon.guards.call import Write, read_call
from hardwon.hosts import transcript
from hardwon.hosts.host import Host, Record, Said
from hardwon.hosts.recordings import RecordedCall, RecordedTurn

_HEAD_RECORDS = 50
# A character is at most four bytes, so this much of any text is within the limit.
_TEXT_CHARS = limits.TEXT_BYTES // 4
_START_SUBAGENTS = frozenset({"task", "agent", "spawn_agent", "invoke_agent"})
_READ_ONLY_SUBAGENTS = r'(?i)_type": "(?:explorer?|plan)"'
# Hosts make worktrees here and then remove them, so git no longer knows of them.
_INNER_WORKTREE = r".*?/\.(?:claude/)?worktrees/[^/\s\"']+"


class _Head(NamedTuple):
    conversation: str
    folder: str
    is_a_subagents: bool


class _Dated(NamedTuple):
    time: str
    said: Said
    folder: str
    branch: str


def past_turns(host: Host, root: Path, progress: Progress) -> list[RecordedTurn]:
    """Return the turns that a person began, from every checkout of a repository, in time order."""
    turns: dict[tuple[str, str], RecordedTurn] = {}
    for turn in chain.from_iterable(past_conversations(host, root, progress)):
        # A conversation that was forked is there twice, to the word and the millisecond.
        turns.setdefault((turn.time, turn.prompt), turn)
    return sorted((turn for turn in turns.values() if turn.prompt), key=lambda turn: turn.time)


def past_conversations(host: Host, root: Path, progress: Progress) -> Iterator[list[RecordedTurn]]:
    """Yield each conversation with its subagents' calls. Only one is in memory at a time."""
    roots = worktrees_of(str(root))
    places = (place for checkout in roots for place in host.transcripts(checkout))
    paths = sorted({path for folder, glob in places for path in Path(folder).glob(glob)})
    subagents: dict[str, list[Path]] = defaultdict(list)
    for path in () if host.conversations else paths:
        if (head := _head(path, transcript.records(str(path)))).is_a_subagents:
            subagents[head.conversation].append(path)
    for done, path in enumerate(paths, 1):
        each = (
            host.conversations(str(path)) if host.conversations else [transcript.records(str(path))]
        )
        for records in map(iter, each):
            head = _head(path, first := list(islice(records, _HEAD_RECORDS)))
            if head.is_a_subagents or not _is_within(head.folder, roots):
                continue
            said = list(_dated(host, path, chain(first, records), head.folder or roots[0]))
            for other in subagents[head.conversation]:
                own = _dated(host, other, transcript.records(str(other)), head.folder or roots[0])
                said += (
                    x._replace(said=y) for x in own for y in transcript.of_a_subagent([x.said])
                )
                said.sort(key=lambda one: one.time)
            if turns := list(_turns(head.conversation, said, roots)):
                yield turns
        progress("Reading conversations", done, len(paths))


def _head(path: Path, records: Iterable[Record]) -> _Head:
    """Return whose a transcript is, from its first records. A subagent's has its parent's id."""
    head = list(islice(records, _HEAD_RECORDS))
    metas = (record.get("payload") for record in head if record.get("type") == "session_meta")
    meta = next((one for one in metas if isinstance(one, dict)), {})

    def first(key: str, records: Sequence[Record] = (*head, meta)) -> str:
        return str(next((record[key] for record in records if record.get(key)), ""))

    openings = [r for r in (*head, meta) if r.get("type") in ("session", None) and "cwd" in r]
    own = first("sessionId") or first("id", openings) or path.stem
    if isinstance(source := meta.get("source"), dict):
        parent = re.search(r"parent_thread_id': '([^']+)", str(source))
        return _Head(parent[1] if parent else "", first("cwd"), True)
    if first("kind") == "subagent":
        return _Head(path.parent.name, first("cwd"), True)
    return _Head(own, first("cwd"), path.name.startswith("agent-"))


def _is_within(folder: str, roots: Sequence[str]) -> bool:
    return not folder or any(map(Path(folder).resolve().is_relative_to, roots))


def _dated(host: Host, path: Path, records: Iterable[Record], folder: str) -> Iterator[_Dated]:
    time = stamp(datetime.fromtimestamp(path.stat().st_mtime))
    for record in records:
        if said := transcript.said_in(host.said, record):
            time, folder = _time(record) or time, transcript.text_of(record.get("cwd")) or folder
            branch = transcript.text_of(record.get("gitBranch"))
            cut = (one._replace(text=one.text[:_TEXT_CHARS]) for one in said)
            yield from (_Dated(time, one, folder, branch) for one in cut)


def _turns(
    conversation: str, said: Sequence[_Dated], roots: Sequence[str]
) -> Iterator[RecordedTurn]:
    """Cut a conversation at its operator's prompts. What precedes the first has an empty one."""
    starts = [at for at, one in enumerate(said) if _is_typed(one.said)]
    calls = _calls(said, roots)
    for start, end in zip([0, *starts], [*starts, len(said)], strict=True):
        own = tuple(calls[at] for at in range(start, end) if at in calls)
        since = [x.said for x in said[start:end] if x.said.text or x.said.by == "interruption"]
        since = [one for one in since if one.by != "operator"]
        lines = [one.text for one in since if one.by in ("agent", "step")]
        is_typed = start < end and start in starts
        if own or is_typed:
            yield RecordedTurn(
                conversation=conversation,
                number=starts.index(start) if is_typed else 0,
                time=said[start].time,
                prompt=said[start].said.text if is_typed else "",
                calls=own,
                answer=next((one.text for one in since[-1:] if one.by == "agent"), None),
                unfinished=transcript.last_distinct_steps(lines).strip()[-_TEXT_CHARS:],
            )


def _is_typed(said: Said) -> bool:
    return said.by == "operator" and bool(own := own_words(said.text)) and not is_host_prose(own)


def _calls(said: Sequence[_Dated], roots: Sequence[str]) -> dict[int, RecordedCall]:
    """Return each call with its result, by its place. A refusal is of the last call before it."""
    results = {x.said.id: x.said for x in said if x.said.by == "result" and x.said.ok is not None}
    sees_subagents = any(one.said.is_a_subagents for one in said)
    calls: dict[int, RecordedCall] = {}
    seen: set[str] = set()
    for at, one in enumerate(said):
        if one.said.by == "step" and not (one.said.id and one.said.id in seen):
            seen.add(one.said.id)
            ended = results.get(one.said.id) if one.said.id else None
            calls[at] = _call(one, ended or Said("result", given=""), roots, sees_subagents)
        elif one.said.by == "refusal":
            last = next(reversed(calls), at)
            calls[last] = replace(calls.get(last, RecordedCall(tool="")), refusal=one.said.text)
    return calls


def _call(step: _Dated, ended: Said, roots: Sequence[str], sees_subagents: bool) -> RecordedCall:
    call = read_call(step.said.tool, step.said.given, step.folder, roots[0])
    named = (call.cwd, *(call.absolute(write.path) for write in call.writes[:1]))
    inner = (found[0] for path in named if (found := re.match(_INNER_WORKTREE, path)))
    # What a file held before it was written whole is not known, unless the call made it.
    is_new = "creat" in ended.given[:80].lower()
    writes = (write if is_new or not write.is_whole else Write(write.path) for write in call.writes)
    is_opaque = call.tool.lower() in _START_SUBAGENTS and not sees_subagents
    return RecordedCall(
        tool=call.tool,
        input=step.said.text.removesuffix(")").partition(": ")[2],
        ok=ended.ok,
        error=ended.given if ended.ok is False else "",
        whole=call._replace(writes=tuple(writes), worktrees=tuple({*roots[1:], *inner})),
        id=step.said.id,
        time=step.time,
        branch=step.branch,
        hides_calls=is_opaque and not re.search(_READ_ONLY_SUBAGENTS, call.arguments),
    )


def _time(record: Record) -> str:
    try:
        return stamp(datetime.fromisoformat(record["timestamp"]))
    except (LookupError, TypeError, ValueError, OverflowError):
        return ""
