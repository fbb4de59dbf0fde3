"""The lesson folder: `lessons/<id>.md`, `observations.jsonl` and `INDEX.md`.

A lesson's file tells how it began, each edit adds one to `versions/`, and the journal has the rest.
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
from typing import Any

from hardwon.core import files
from hardwon.core.clock import now
from hardwon.core.errors import InputError
from hardwon.core.json_files import json_lines, parse_json, validated
from hardwon.core.limits import checked_text
from hardwon.core.records import Lesson, Observation, Version
from hardwon.core.text.names import specifics
from hardwon.guards.triggers import checked_guard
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
_CELL_CHARS = 120
# Any other field of a lesson is written if it is set: these first, as released files have them.
_FIRST_FIELDS = ("pinned", "specifics", "episodes", "replaces", "edited", "paths", "held")
_NOT_AS_FIELDS = ("namespace", "text", "origin", "structure", "folders", "action", "proposes")


def lesson_file(id: str) -> str:
    return f"lessons/{id}.md"


def version_file(id: str, number: int | str) -> str:
    return f"versions/{id}.{number}.md"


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
        **{name: text for lesson in lessons for name, text in _version_files(lesson)},
        JOURNAL: journal_text(journal),
    }


def _version_files(lesson: Lesson) -> Iterator[tuple[str, str]]:
    """Yield a file for each edit, with the change and the content that it led to."""
    later: list[Version | Lesson] = [*lesson.versions[1:], lesson]
    for number, (change, result) in enumerate(zip(lesson.versions, later, strict=False), 2):
        head = {**vars(change), "content": result.content, "author": result.author}
        del head["edited"]
        yield version_file(lesson.id, number), _with_front_matter(head, result.content.text)


def read_folder(folder: Path, namespace: str) -> Iterator[Lesson | Observation]:
    paths = sorted(p for p in (folder / "lessons").glob("*.md") if not p.name.startswith("."))
    later = defaultdict(list)
    for path in sorted(folder.glob(version_file("[!.]*", "*")), key=lambda p: (len(p.name), p)):
        later[path.name.partition(".")[0]].append(files.inside(folder, path))
    lessons = (read_lesson(files.inside(folder, p), namespace, later[p.stem]) for p in paths)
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


def read_lesson(path: Path, namespace: str, versions: Sequence[Path] = ()) -> Lesson:
    """Read a lesson's file, and those of its later versions. A text changed by hand is one more."""
    fields, body = _read(path)
    source = fields.get("source")
    source = source if isinstance(source, dict) else {"name": source}
    known = {
        "namespace": namespace,
        "text": str(fields.get("lesson") or body),
        "source": source.get("name") or path.name,
        "origin": source if "run" in source else None,
    }
    lesson = validated(path, Lesson, {"id": path.stem, "created": now(), **fields, **known})
    check_id(path, lesson.id)
    by_hand = body if body.split() != lesson.text.split() else ""
    for file in versions:
        fields, body = _read(file)
        lesson = _after(lesson, validated(file, Version, fields))
        by_hand = body if body.split() != lesson.text.split() else by_hand
    if by_hand:
        edit = Version(content=replace(lesson.content, text=by_hand), until=now(), writer="import")
        lesson = _after(lesson, replace(edit, author=lesson.author))
    for guard in lesson.guards:
        checked_guard(guard, path)
    if not checked_text(lesson.text, f"lesson in {path}").strip():
        raise InputError(f"{path}: the lesson has no text.")
    return lesson


def _read(path: Path) -> tuple[dict[str, Any], str]:
    text = files.whole(path)
    parts = _FRONT_MATTER.fullmatch(text)
    fields = parts and parse_json(parts[1], path, text.count("\n", 0, parts.start(1)) + 1)
    if not parts or not isinstance(fields, dict):
        raise InputError(f"{path}: not a lesson. Expected a JSON object between two --- lines.")
    return fields, parts[2].strip()


def _after(lesson: Lesson, edit: Version) -> Lesson:
    """Return a lesson after an edit, which is given with the content that it led to."""
    ended = replace(edit, content=lesson.content, author=lesson.author, edited=lesson.edited)
    undone = [one for one in lesson.versions if one.until == edit.undoes]
    gone = {thing for one in undone for thing in (*one.merged, *one.quotes)}
    quotes = sorted((*lesson.sayings, *edit.quotes), key=lambda quote: quote.time)
    edited = replace(
        lesson.with_content(edit.content),
        author=edit.author,
        edited=edit.until,
        specifics=specifics(edit.content.text),
        sayings=tuple(quote for quote in quotes if quote not in gone),
        replaces=tuple(id for id in (*lesson.replaces, *edit.merged) if id not in gone),
        versions=(*lesson.versions, ended),
    )
    return replace(edited, support=edited.first_support)


def _as_it_began(lesson: Lesson, journal: Sequence[Observation]) -> Lesson:
    if lesson.versions:
        first, quotes = lesson.versions[0], {q for one in lesson.versions for q in one.quotes}
        lesson = replace(
            lesson.with_content(first.content),
            author=first.author,
            edited=first.edited,
            specifics=specifics(first.content.text),
            sayings=tuple(quote for quote in lesson.sayings if quote not in quotes),
            replaces=tuple(id for id in lesson.replaces if id not in lesson.merged),
            versions=(),
        )
        lesson = replace(lesson, support=lesson.first_support, contradict=0)
    if not journal:
        return lesson
    later = {line.episode for line in journal}
    episodes = tuple(id for id in lesson.episodes if id not in later)
    status = next((line.was for line in journal if line.was), lesson.status)
    support = replace(lesson, episodes=episodes).first_support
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
    if lesson.would_replace:
        head["proposes"] = lesson.proposes
    return _with_front_matter(head, lesson.text)


def _with_front_matter(head: Mapping[str, object], text: str) -> str:
    front_matter = json.dumps(head, default=vars, ensure_ascii=False, indent=2)
    return f"---\n{front_matter}\n---\n\n{text}\n"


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
