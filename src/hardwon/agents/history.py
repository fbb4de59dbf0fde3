"""Find the reports in a project's past conversations, by playing them through capture."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from hardwon.agents import transcript
from hardwon.agents.host import Host, Record
from hardwon.capture.conversation import on_answer, on_prompt
from hardwon.errors import InputError
from hardwon.records import Episode, Experience, Progress
from hardwon.upkeep.aging import is_routine
from hardwon.workspace import Workspace

_HEAD_RECORDS = 50


@dataclass(frozen=True)
class _Prompt:
    text: str
    time: str
    answer: str | None
    """To the prompt before it, or None if the agent had not finished."""
    unfinished: str


def find_reports(space: Workspace, host: Host, root: Path, progress: Progress) -> list[Experience]:
    """Those that the store lacks, dated when they were made. Nothing is stored or sent."""
    paths = sorted(host.transcripts(root.resolve()))
    times: dict[str, str] = {}
    with tempfile.TemporaryDirectory(prefix="hardwon-") as folder:
        scratch = Workspace.open(replace(space.settings, store=Path(folder), chains={}))
        with closing(scratch.store):
            for done, path in enumerate(paths, 1):
                if conversation := _conversation(path, root.resolve()):
                    times |= _play(
                        scratch, conversation, _unheard(space, conversation, _prompts(host, path))
                    )
                progress("Conversations", done, len(paths))
            stored = scratch.store.experiences
            found: list[Experience] = [
                *stored.episodes(space.namespace),
                *stored.lessons(space.namespace).values(),
            ]
    # A conversation that was forked is there twice, word for word and to the millisecond.
    once = {(times[e.id], e.parts): e for e in found}.values()
    dated = (replace(e, created=times[e.id]) for e in once if _is_worth_keeping(space, e))
    return sorted(dated, key=lambda experience: experience.created)


def _conversation(path: Path, root: Path) -> str | None:
    """Its id, unless it is another project's or a subagent's."""
    head = list(islice(transcript.records(path), _HEAD_RECORDS))
    head += [
        r["payload"]
        for r in head
        if r.get("type") == "session_meta" and isinstance(r.get("payload"), dict)
    ]

    def first(key: str, records: Sequence[Record] = head) -> object:
        return next((record[key] for record in records if record.get(key)), None)

    folder = first("cwd")
    if isinstance(folder, str) and not Path(folder).resolve().is_relative_to(root):
        return None
    if first("kind") == "subagent" or isinstance(first("source", head[-1:]), dict):
        return None
    openings = [r for r in head if r.get("type") in ("session", None) and "cwd" in r]
    return str(first("sessionId") or first("id", openings) or path.stem)


def _prompts(host: Host, path: Path) -> Iterator[_Prompt]:
    lines: list[str] = []
    answer: str | None = None
    for record in transcript.records(path):
        for said in transcript.said_in(host, record):
            if said.by == "operator":
                yield _Prompt(said.text, _time(record, path), answer, transcript.so_far(lines))
                lines, answer = [], None
            elif said.by != "agent" or said.text:
                lines += [said.text] if said.text else []
                answer = said.text if said.by == "agent" else None


def _unheard(space: Workspace, conversation: str, prompts: Iterator[_Prompt]) -> Iterator[_Prompt]:
    """The hook has had the rest, and knew which answers only repeated a card."""
    rows = space.store.ledger.in_conversation(space.namespace, conversation)
    return (prompt for prompt in prompts if not rows or prompt.time < rows[0].time)


def _play(scratch: Workspace, conversation: str, prompts: Iterator[_Prompt]) -> dict[str, str]:
    """The time of each experience that comes of it."""
    times = {}
    for prompt in prompts:
        with suppress(InputError):  # a message over the limit
            if prompt.answer is not None:
                on_answer(scratch, prompt.answer, conversation)
            learned = on_prompt(scratch, prompt.text, conversation, prompt.unfinished.strip())
            if stored := learned.episode or learned.lesson:
                times[stored.id] = prompt.time
    return times


def _time(record: Record, path: Path) -> str:
    try:
        time = datetime.fromisoformat(record["timestamp"])
    except (LookupError, TypeError, ValueError):
        time = datetime.fromtimestamp(path.stat().st_mtime)
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def _is_worth_keeping(space: Workspace, found: Experience) -> bool:
    stored, key = space.store.experiences, (space.namespace, found.id)
    if stored.get(*key) or stored.is_forgotten(*key):
        return False
    if not isinstance(found, Episode):
        return True
    heard = stored.in_conversation(space.namespace, found.conversation)
    return not is_routine(found) and all(other.feedback != found.feedback for other in heard)
