"""What the readers of other tools' records share."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hardwon.core.errors import InputError
from hardwon.core.files import encoding_of
from hardwon.core.ids import content_id
from hardwon.core.runs import Attempt, Grade, Run, Step, safe_name

Message = dict[str, Any]

_SNIFFED_BYTES = 2**20
# A reward that was summed from parts may miss 1 by a rounding error.
_REWARD_DIGITS = 6


@dataclass(frozen=True)
class Recorded:
    """One attempt at one task, as a tool recorded it."""

    task: str
    brief: str
    attempt: Attempt
    verify: str | None = None


def gather(source: str, path: Path, recorded: Iterable[Recorded]) -> Run:
    """Gather attempts into a run with a step for each task.

    The same attempts always make the same id.
    """
    by_task = defaultdict(list)
    for item in recorded:
        by_task[item.task].append(item)
    if not by_task:
        raise InputError(f"{path} holds no attempts.")
    steps = tuple(map(_step, by_task.values()))
    name = path.resolve().name if path.is_dir() else path.name.partition(".")[0]
    digest = content_id(*(step.digest for step in steps))[:8]
    return Run(id=f"{source}-{safe_name(name[:40])}-{digest}", source=source, steps=steps)


def _step(recorded: Sequence[Recorded]) -> Step:
    first = next((item for item in recorded if item.brief), recorded[0])
    seen: Counter[str] = Counter()
    attempts = []
    for item in recorded:
        worker = item.attempt.worker
        seen[worker] += 1
        attempts.append(
            replace(
                item.attempt,
                worker=worker if seen[worker] == 1 else f"{worker}.{seen[worker]}",
                brief=item.brief if item.brief not in ("", first.brief) else None,
            )
        )
    return Step(id=first.task, brief=first.brief, attempts=tuple(attempts), verify=first.verify)


def has_keys(path: Path, *keys: str) -> bool:
    """Whether all of some JSON keys appear near the start of a file."""
    with path.open("rb") as file:
        start = file.read(_SNIFFED_BYTES)
    text = start.decode(encoding_of(start), errors="replace")
    return all(re.search(rf'(?<!\\)"{key}"\s*:', text) for key in keys)


def by_reward(rewards: Iterable[float | None]) -> Grade:
    """Grade by rewards.

    Only full marks pass and only zero fails, since partial credit may be either.
    """
    given = {None if reward is None else round(reward, _REWARD_DIGITS) for reward in rewards}
    return "passed" if given == {1} else "failed" if given == {0} else "unknown"


def fingerprints(inputs: Mapping[str, object]) -> dict[str, str]:
    """Hash each input that was recorded. The others get no fingerprint, and so stay unknown."""
    return {name: fingerprint(given) for name, given in inputs.items() if given}


def fingerprint(given: object) -> str:
    text = given if isinstance(given, str) else json.dumps(given, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def as_basis(fields: Mapping[str, object]) -> str:
    """Return a line for each field that was recorded."""
    given = ((key, value) for key, value in fields.items() if value is not None)
    return "\n".join(f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in given)


def to_a_simulated_user(instruction: str) -> str:
    """Return the brief of a task in which the agent never sees the instruction itself."""
    return instruction and f"Serve a simulated user, who alone was told this:\n{instruction}"


def as_lines(messages: Iterable[object]) -> str:
    return "".join(json.dumps(message, ensure_ascii=False) + "\n" for message in messages)


def said_by(role: str, messages: Iterable[Message]) -> list[str]:
    """Return the text of each message that has some."""
    own = (m for m in messages if m.get("role", m.get("source")) == role)
    return [text for m in own if (text := text_of(m.get("content", m.get("message"))))]


def text_of(content: object) -> str:
    if isinstance(content, list):
        return "\n".join(filter(None, map(text_of, content)))
    if isinstance(content, dict):
        return text_of(content.get("text", content.get("content")))
    return content if isinstance(content, str) else ""
