"""Notice a repository's shared lessons, and once they are trusted, keep the store in step."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from hardwon.core.config.repository import git_folder, project_root
from hardwon.core.config.settings import Settings
from hardwon.core.config.trust import are_lessons_trusted, seals_folder
from hardwon.core.errors import HardwonError, InputError
from hardwon.core.json_files import validated
from hardwon.core.records import Lesson, SharedChange, SharedLesson
from hardwon.core.text.fence import printable
from hardwon.rules.operations import rules
from hardwon.rules.team import folder, git, state
from hardwon.rules.team.folder import FOLDER
from hardwon.rules.team.lesson_file import parse
from hardwon.store.backend import Backend

_QUOTED_CHARS = 70
Lessons = dict[str, SharedLesson]
"""Shared lessons, by their files' names."""


def receive(backend: Backend) -> None:
    """Bring the store up to date with the project's shared lessons. Notices wait for the user."""
    root = project_root()
    if are_lessons_trusted(root, backend.settings.destination):
        _follow_folder(backend, root)
    elif folder.paths(root):
        _announce_folder(backend, root)


def _follow_folder(backend: Backend, root: Path) -> None:
    fingerprint = folder.fingerprint(root)
    if fingerprint == state.load(backend.settings, root).fingerprint:
        return
    with state.editing(backend.settings, root) as known:
        if fingerprint != known.fingerprint:  # another hook may have got there first
            known.notices = [line for line in known.notices if line != _invitation(root, known)]
            _update(backend, root, known)
            known.fingerprint, known.is_announced = fingerprint, True


def _announce_folder(backend: Backend, root: Path) -> None:
    before = state.load(backend.settings, root)
    if before.is_announced or not (invitation := _invitation(root, before)):
        return
    with state.editing(backend.settings, root) as known:
        if not known.is_announced:
            known.notices.append(invitation)
            known.is_announced = True


def receive_quietly(backend: Backend) -> None:
    """Receive shared lessons, ignoring any fault. `doctor` meets it again."""
    with suppress(HardwonError, OSError):
        receive(backend)


def take_notices(backend: Backend) -> list[str]:
    """Receive any changes, and give each line that the user has not yet been told."""
    receive(backend)
    if not state.load(backend.settings, project_root()).notices:
        return []
    with state.editing(backend.settings, project_root()) as known:
        notices, known.notices = known.notices, []
    return list(map(printable, notices))


def problems(backend: Backend) -> list[str]:
    """Return what keeps any of the project's shared lessons from the agent, and how to mend it."""
    if not are_lessons_trusted(root := project_root(), backend.settings.destination):
        invitation = _invitation(root, state.load(backend.settings, root))
        return [invitation] if invitation else []
    try:
        receive(backend)
    except (HardwonError, OSError) as error:
        return [str(error)]
    return state.load(backend.settings, root).problems


def _invitation(root: Path, known: state.State) -> str | None:
    if not (count := sum(f"{FOLDER}/{x.name}" not in known.written for x in folder.paths(root))):
        return None
    return (
        f"Your team shares {count} rule{'s' * (count > 1)} in {FOLDER}. "
        "No agent of yours gets them until you have read them and run `hardwon trust --lessons`."
    )


def read(files: folder.Files, problems: list[str]) -> Lessons:
    """Return the lessons in those files that can be read. What is wrong with the rest is listed."""

    lessons = {}
    for name, data in files.items():
        place = f"{FOLDER}/{name}"
        try:
            if data is None:
                raise InputError(f"{place} is a link, or is over the limit of 64 kB.")
            lessons[name] = parse(data, place)
        except InputError as error:
            problems.append(f"{error} That file is passed over.")
    return lessons


def _update(backend: Backend, root: Path, known: state.State) -> None:

    problems: list[str] = []
    before = {name: validated(name, SharedLesson, one) for name, one in known.merged.items()}
    merged = _on_default_branch(root, before, known, problems)
    seen = {*known.seen, *(lesson.digest for lesson in merged.values())}
    here = read(folder.checked_out(root), problems)
    unmerged = {name: lesson for name, lesson in here.items() if lesson.digest not in seen}
    changes = list(_differences(before, merged))
    changes += (SharedChange(merged.get(name), new, False) for name, new in unmerged.items())
    if changes and (changed := backend.call(rules.receive_shared, changes)):
        known.notices.append(_summary(changed))
    problems = list(dict.fromkeys(problems))
    known.notices += [problem for problem in problems if problem not in known.problems]
    known.merged, known.problems = merged, problems
    known.seen = sorted({*seen, *(lesson.digest for lesson in unmerged.values())})


def _on_default_branch(
    root: Path, before: Lessons, known: state.State, problems: list[str]
) -> Lessons:
    """Read the lessons on the default branch. A file that can't be read stays as it was."""
    if not (tip := folder.default_branch(root)):
        problems.append(folder.why_no_default_branch(root))
        return before
    if _is_behind(root, *tip, known):
        return before
    (known.commit, known.commit_time), known.clone = tip, str(git_folder(root).resolve())
    files = folder.at(root, known.commit)
    return {name: x for name, x in before.items() if name in files} | read(files, problems)


def _is_behind(root: Path, commit: str, time: int, known: state.State) -> bool:
    """Whether another clone has already brought the store a later state of the default branch."""
    if known.clone in ("", str(git_folder(root).resolve())) or commit == known.commit:
        return False
    if git.commit_id(root, known.commit):
        return git.answer(root, "merge-base", commit, known.commit) == commit
    return time <= known.commit_time


def _differences(
    before: Mapping[str, SharedLesson], after: Mapping[str, SharedLesson]
) -> Iterator[SharedChange]:
    """Yield each change between two sets of shared files. A text that only moved is not removed."""
    texts = {lesson.text for lesson in after.values()}
    for name in sorted({*before, *after}):
        old, new = before.get(name), after.get(name)
        if old != new:
            old = None if old and old.text in texts else old
            yield from [SharedChange(old, new)] if old or new else []


def _summary(changed: Sequence[Lesson]) -> str:
    """Write one line that counts each kind of change, and quotes its first lesson."""
    kinds: dict[str, list[Lesson]] = {}
    for lesson in changed:
        is_edit = any(one.content != lesson.content for one in lesson.versions[-1:])
        others = {"retired": "removed", "candidate": "waiting for `hardwon review`"}
        kind = others.get(lesson.status, "changed" if is_edit else "new")
        kinds.setdefault(kind, []).append(lesson)
    parts = []
    for kind, [first, *rest] in kinds.items():
        # What waits may be a stranger's, and an agent may read this line.
        text = " ".join(first.text.split())[:_QUOTED_CHARS] if first.status != "candidate" else ""
        more = ", …" if rest else ""
        example = f' ("{text}"{more})' if text else ""
        parts.append(f"{1 + len(rest)} {kind}{example}")
    return f"The team's rules: {', '.join(parts)}."


def watched_paths(settings: Settings, root: Path) -> list[str]:
    """Return the paths whose change may mean that the shared lessons have changed."""
    paths = [root / FOLDER, seals_folder(), *folder.paths(root)]
    if are_lessons_trusted(root, settings.destination):
        paths += folder.default_branch_files(root)
    return list(map(str, paths))
