"""The lesson folder: `lessons/<id>.md`, `observations.jsonl` and `INDEX.md`.

A lesson's file tells how it began, and the journal tells all that has happened to it since.
A folder that is exported has a journal for each lesson, and an index that lists none, so that two
branches which change different lessons change different files.
"""

import functools
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from pathlib import Path

from hardwon.core import files
from hardwon.core.clock import now
from hardwon.core.errors import InputError
from hardwon.core.ids import ID_DIGITS
from hardwon.core.json_files import json_lines, parse_json, validated
from hardwon.core.limits import checked_text
from hardwon.core.records import Lesson, Observation
from hardwon.core.text.identity import exact_id, lesson_id
from hardwon.core.text.names import specifics
from hardwon.guards.triggers import checked_triggers
from hardwon.store.export import check_id

JOURNAL, INDEX = "observations.jsonl", "INDEX.md"
_INDEX_HEADING = "# Lessons kept by hardwon\n"
_INDEX_TOP = (
    f"{_INDEX_HEADING}\nThis page is written anew with each change.\n\n"
    "| id | status | support | contradict | cue | lesson |\n" + "| --- " * 6 + "|\n"
)

_EXPORTED_INDEX = (
    f"{_INDEX_HEADING}\n`lessons/` has each lesson as it began, and `observations/` all that has "
    "happened to it since.\n`hardwon import` reads this folder.\n"
)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)(.*)", re.DOTALL)
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~]")
_HASH = re.compile(f"[0-9a-f]{{{ID_DIGITS}}}")
_CELL_CHARS = 120
# Any other field of a lesson is written if it is set: these first, as released files have them.
_FIRST_FIELDS = ("pinned", "specifics", "episodes", "replaces", "edited", "paths", "held")
_NOT_AS_FIELDS = ("namespace", "text", "origin", "structure", "folders", "action")


def lesson_file(id: str) -> str:
    return f"lessons/{id}.md"


def journal_file(id: str) -> str:
    return f"observations/{id}.jsonl"


def exported_files(
    lessons: Sequence[Lesson], journal: Sequence[Observation], common: Sequence[Observation]
) -> Mapping[str, str]:
    """Return the files of a folder to commit. Lines already in its `common` journal stay there."""
    texts = {**_own_files(lessons, journal), INDEX: _EXPORTED_INDEX}
    del texts[JOURNAL]
    in_common = {(line.lesson, line.id) for line in common}
    for line in journal:
        if (line.lesson, line.id) not in in_common:
            name = journal_file(line.lesson)
            texts[name] = texts.get(name, "") + _journal_line(line)
    return texts


def journal_text(journal: Iterable[Observation]) -> str:
    return "".join(map(_journal_line, journal))


def folder_files(lessons: Sequence[Lesson], journal: Sequence[Observation]) -> Mapping[str, str]:
    """Return the text of each file, by its path in the folder."""
    replaced = {id for lesson in lessons for id in lesson.replaces}
    rows = "".join(_row(lesson) for lesson in lessons if lesson.id not in replaced)
    return {**_own_files(lessons, journal), INDEX: _INDEX_TOP + rows}


def changed_files(
    lessons: Sequence[Lesson], current: Set[str], journal: Sequence[Observation], index: str
) -> Mapping[str, str]:
    """Return the files to rewrite when a few lessons change, given the old `index`."""
    rows = {id: "" for lesson in lessons for id in (*lesson.replaces, lesson.id)}
    rows |= {lesson.id: _row(lesson) for lesson in lessons if lesson.id in current}
    for id, row in rows.items():
        start = index.find(f"\n| [{id}](") + 1 or len(index)
        index = index[:start] + row + index[index.find("\n", start) + 1 or len(index) :]
    return {**_own_files(lessons, journal), INDEX: index}


def _own_files(lessons: Sequence[Lesson], journal: Sequence[Observation]) -> Mapping[str, str]:
    lines = defaultdict(list)
    for line in journal:
        lines[line.lesson].append(line)
    return {
        **{lesson_file(x.id): _lesson_text(_as_it_began(x, lines[x.id])) for x in lessons},
        JOURNAL: journal_text(journal),
    }


def read_folder(folder: Path, namespace: str) -> Iterator[Lesson | Observation]:
    paths = sorted(p for p in (folder / "lessons").glob("*.md") if not p.name.startswith("."))
    lessons = (read_lesson(files.inside(folder, path), namespace) for path in paths)
    yield from sorted(lessons, key=lambda lesson: lesson.created)
    for journal in (folder / JOURNAL, *sorted(folder.glob(journal_file("[!.]*")))):
        yield from read_journal(files.inside(folder, journal), namespace)


def read_journal(path: Path, namespace: str) -> Iterator[Observation]:

    if path.exists():
        for place, line in json_lines(path):
            fields = {**line, "namespace": namespace} if isinstance(line, dict) else line
            yield validated(place, Observation, fields)


def is_lesson_folder(folder: Path) -> bool:
    """Whether hardwon wrote a folder. A `lessons` folder of plain Markdown is someone's own."""
    found = (p for p in (folder / "lessons").glob("*.md") if p.is_file() and p.name[0] != ".")
    has_our_index = (folder / INDEX).is_file() and is_our_index((folder / INDEX).read_bytes())
    return has_our_index or (folder / JOURNAL).is_file() or any(map(is_lesson_file, found))


def is_lesson_file(path: Path) -> bool:
    first, second = files.top(path)
    return first == "---" and second.startswith("{")


def read_lesson(path: Path, namespace: str) -> Lesson:
    """Read a lesson's file.

    If its text was changed by hand, it is a new lesson that supersedes the old.
    """

    text = files.whole(path)
    parts = _FRONT_MATTER.fullmatch(text)
    fields = parts and parse_json(parts[1], path, text.count("\n", 0, parts.start(1)) + 1)
    if not parts or not isinstance(fields, dict):
        raise InputError(f"{path}: not a lesson. Expected a JSON object between two --- lines.")
    source = fields.get("source")
    source = source if isinstance(source, dict) else {"name": source}
    as_saved = str(fields.get("lesson") or "")
    is_edited = parts[2].strip() and parts[2].split() != as_saved.split()
    known = {
        "namespace": namespace,
        "text": parts[2].strip() if is_edited else as_saved,
        "source": source.get("name") or path.name,
        "origin": source if "run" in source else None,
    }
    lesson = validated(path, Lesson, {"id": path.stem, "created": now(), **fields, **known})
    check_id(path, lesson.id)
    checked_triggers(lesson.triggers, path)
    if not checked_text(lesson.text, f"lesson in {path}").strip():
        raise InputError(f"{path}: the lesson has no text.")
    own = lesson_id(lesson.text)
    if _HASH.fullmatch(lesson.id) and lesson.id not in (own, exact_id(lesson.text)):
        earlier = (*lesson.replaces, lesson.id)
        return replace(lesson, id=own, specifics=specifics(lesson.text), replaces=earlier)
    return lesson


def _as_it_began(lesson: Lesson, journal: Sequence[Observation]) -> Lesson:
    if not journal:
        return lesson
    later = {line.episode for line in journal}
    episodes = tuple(id for id in lesson.episodes if id not in later)
    status = next((line.was for line in journal if line.was), lesson.status)
    support = len(episodes) or 1
    return replace(lesson, status=status, episodes=episodes, support=support, contradict=0)


@functools.lru_cache(maxsize=1024)
def _lesson_text(lesson: Lesson) -> str:
    always = ("target", "confidence", "evidence", "support", "contradict")
    head = {
        "id": lesson.id,
        "status": lesson.status,
        "cue": lesson.cue,
        "lesson": lesson.text,
        **{key: getattr(lesson, key) for key in always},
        "source": {"name": lesson.source, **(vars(lesson.origin) if lesson.origin else {})},
        "created": lesson.created,
        "author": lesson.author,
    }
    others = (key for key in (*_FIRST_FIELDS, *vars(lesson)) if key not in {*head, *_NOT_AS_FIELDS})
    head |= {key: value for key in list(others) if (value := getattr(lesson, key))}
    if lesson.triggers:
        head["action"] = lesson.action
    front_matter = json.dumps(head, default=vars, ensure_ascii=False, indent=2)
    return f"---\n{front_matter}\n---\n\n{lesson.text}\n"


def _journal_line(line: Observation) -> str:
    fields = {key: value for key, value in vars(line).items() if value and key != "namespace"}
    return json.dumps(fields) + "\n"


def is_our_index(page: bytes) -> bool:
    return _INDEX_HEADING.strip().encode() in page


def _row(x: Lesson) -> str:
    return (
        f"| [{x.id}]({lesson_file(x.id)}) | {x.status} | {x.support} | {x.contradict} "
        f"| {_cell(x.cue)} | {_cell(x.text)} |\n"
    )


def _cell(text: str) -> str:
    line = " ".join(text[: 2 * _CELL_CHARS].split())
    cut = line if len(line) <= _CELL_CHARS else f"{line[:_CELL_CHARS]}…"
    return _MARKUP.sub(r"\\\g<0>", cut)
