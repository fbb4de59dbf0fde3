"""What is put to the test, its placebo, and what each arm is given on each brief."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from hardwon.core.errors import InputError
from hardwon.core.ids import content_id
from hardwon.core.records import Lesson, Structure
from hardwon.core.text.identity import lesson_id
from hardwon.core.text.render import rendered_size
from hardwon.hosts.instructions import passages_in, synced_ids_in, text_in
from hardwon.lab.attempts.proof import PLACEBO, WITH, WITHOUT
from hardwon.reflect import operations
from hardwon.rules import synced
from hardwon.rules.briefing import briefing_of
from hardwon.rules.operations import library
from hardwon.rules.overview import briefing_here
from hardwon.store.backend import Backend
from hardwon.transfer.recall.card import write_card


def filler(text: str) -> str:
    neutral = " ".join(Path(__file__).with_name("placebo.txt").read_text(encoding="utf-8").split())
    enough = f"{neutral} " * (len(text) // len(neutral) + 1)
    return enough[: len(text)].rpartition(" ")[0].ljust(len(text), ".")


def placebo_of(lesson: Lesson) -> Lesson:
    """Return a lesson that is as long as this one in each of its parts."""
    structure = lesson.structure and Structure(
        filler(lesson.structure.abstraction),
        tuple(map(filler, lesson.structure.preconditions)),
        tuple(map(filler, lesson.structure.not_if)),
    )
    cue = filler(lesson.cue).lower() if len(lesson.parts) > 1 else ""
    return replace(
        lesson,
        id=content_id("placebo"),
        cue=cue,
        text=filler(lesson.text),
        source=filler(lesson.source),
        structure=structure,
    )


_FILES = (
    "AGENTS.md",
    "CLAUDE.md",
    "GEMINI.md",
    ".claude/CLAUDE.md",
    ".github/copilot-instructions.md",
)
_ITEM = r"[ \t]*(?:[-*+]|\d+[.)]) "
# A list item with the lines that go on from it, or else a paragraph.
_PASSAGE = re.compile(rf"(?m)^(?:{_ITEM}|(?!#)[ \t]*\S).*(?:\n(?!{_ITEM}|#)[ \t]*\S.*)*\n?")
_HEADING = re.compile(r"(?ms)^```.*?^```|^(#{1,6}) +([^\n]*?)[ #]*$")


@dataclass(frozen=True)
class Dose:
    """What one arm is given: a text before the brief, and the project's own files."""

    text: str = ""
    files: Mapping[str, bytes] = field(default_factory=dict)


Doses = Mapping[str, Dose]
"""What each arm is given, by the arm's name."""


@dataclass(frozen=True, kw_only=True)
class Treatment:
    name: str
    doses: Mapping[str, Doses]
    """The doses for each brief that it is tried on, by the brief's id."""
    ways: tuple[str, ...]
    unreached: tuple[str, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    are_guards_on: bool = False


def always_on_a_card(backend: Backend, lesson: Lesson, briefs: Mapping[str, str]) -> Treatment:
    """Put a whole lesson before each brief, whether or not daily use would deliver it."""

    def card(shown: Lesson) -> Dose:
        size = rendered_size(shown) + backend.settings.card_chars
        return Dose(write_card([], None, [shown], set(), size).text or "")

    usual = _by_recall(backend, lesson, briefs, {})
    doses = {WITH: card(lesson), WITHOUT: Dose(), PLACEBO: card(placebo_of(lesson))}
    return replace(usual, doses=dict.fromkeys(briefs, doses))


def as_delivered(
    backend: Backend, lesson: Lesson, briefs: Mapping[str, str], root: Path, may_guard: bool
) -> Treatment:
    """Deliver a lesson as daily use would, on only the briefs that it would reach."""
    texts = _instructions(root)
    if lesson.target == "skill" and (skills := _skill_files(root, lesson)):
        neutral = synced.skill_text(placebo_of(lesson)).encode()
        own = _encoded(texts)
        doses = {
            WITH: Dose(files=own | skills),
            WITHOUT: Dose(files=own),
            PLACEBO: Dose(files=own | dict.fromkeys(skills, neutral)),
        }
        found = Treatment(
            name=f"Lesson {lesson.id}", doses=dict.fromkeys(briefs, doses), ways=("file",)
        )
    elif passages := {
        p for text in texts.values() for p in _PASSAGE.findall(text) if _holds(p, lesson)
    }:
        found = _taken_out(f"Lesson {lesson.id}", texts, sorted(passages), briefs)
    else:
        found = _by_recall(backend, lesson, briefs, _encoded(texts))
    found = replace(found, lessons=(lesson,))
    if not (may_guard and lesson.triggers and lesson.status != "retired"):
        return found
    # Whether a call will match a trigger shows only in the attempt.
    alike = dict.fromkeys((WITH, WITHOUT, PLACEBO), Dose(files=_encoded(texts)))
    doses_by_brief = {**dict.fromkeys(briefs, alike), **found.doses}
    return replace(
        found, doses=doses_by_brief, ways=(*found.ways, "guard"), unreached=(), are_guards_on=True
    )


def whole_briefing(
    backend: Backend, briefs: Mapping[str, str], root: Path, may_guard: bool
) -> Treatment:
    briefing, files = briefing_here(backend), _encoded(_instructions(root))
    if not briefing.text:
        raise InputError("There is no briefing to test: agents are given no rules here.")
    rules = [backend.call(library.lesson, id) for id in briefing.briefed]
    texts = {WITH: briefing.text, WITHOUT: "", PLACEBO: briefing_of(list(map(placebo_of, rules)))}
    doses = {arm: Dose(text, files) for arm, text in texts.items()}
    are_guards_on = may_guard and any(rule.triggers for rule in rules)
    return Treatment(
        name="The briefing",
        doses=dict.fromkeys(briefs, doses),
        ways=("briefing", "guard") if are_guards_on else ("briefing",),
        lessons=tuple(rules),
        are_guards_on=are_guards_on,
    )


def part_of_a_file(words: str, briefs: Mapping[str, str], root: Path) -> Treatment:
    """Test the instruction files' section with this heading, or the one rule with these words."""
    texts, wanted = _instructions(root), _plain(words.lstrip("# "))
    if not texts or not wanted:
        raise InputError(f"Give words of a rule, or a heading, in one of: {', '.join(_FILES)}.")
    found = {section for text in texts.values() for section in _sections(text, wanted)}
    found = found or {
        p for text in texts.values() for p in _PASSAGE.findall(text) if wanted in _plain(p)
    }
    if len({passage.strip() for passage in found}) != 1:
        how_many = f"{len(found)} rules have" if found else "No heading or rule has"
        raise InputError(
            f"{how_many} {words!r} in {', '.join(texts)}. Give words that only one has."
        )
    first_line = min(found).strip().partition("\n")[0]
    return _taken_out(repr(first_line[:80]), texts, sorted(found), briefs)


def _by_recall(
    backend: Backend, lesson: Lesson, briefs: Mapping[str, str], files: Mapping[str, bytes]
) -> Treatment:
    delivery = backend.call(operations.lesson_delivery, lesson.id, list(briefs.values()))
    texts = {id: delivery.briefing or card for id, card in zip(briefs, delivery.cards, strict=True)}
    neutral = placebo_of(lesson)
    if delivery.briefing:
        placebo = briefing_of([neutral])
    else:
        placebo = write_card([], None, [neutral], set(), backend.settings.card_chars).text or ""
    others = {WITHOUT: Dose("", files), PLACEBO: Dose(placebo, files)}
    return Treatment(
        name=f"Lesson {lesson.id}",
        doses={id: {WITH: Dose(text, files), **others} for id, text in texts.items() if text},
        ways=("briefing",) if delivery.briefing else ("card",) if any(delivery.cards) else (),
        unreached=tuple(id for id, text in texts.items() if not text),
        lessons=(lesson,),
    )


def _taken_out(
    name: str, texts: Mapping[str, str], passages: Sequence[str], briefs: Mapping[str, str]
) -> Treatment:
    def dose(in_place_of: Mapping[str, str]) -> Dose:
        changed = dict(texts)
        for passage, other in in_place_of.items():
            changed = {file: text.replace(passage, other) for file, text in changed.items()}
        return Dose(files=_encoded(changed))

    doses = {
        WITH: dose({}),
        WITHOUT: dose(dict.fromkeys(passages, "")),
        PLACEBO: dose({passage: f"{filler(passage)}\n" for passage in passages}),
    }
    return Treatment(name=name, doses=dict.fromkeys(briefs, doses), ways=("file",))


def _sections(text: str, heading: str) -> list[str]:
    """Return each section with this heading, up to the next heading that is as high."""
    headings = [found for found in _HEADING.finditer(text) if found[1]]
    sections = []
    for at, found in enumerate(headings):
        if _plain(found[2]) == heading:
            ends = (later.start() for later in headings[at + 1 :] if len(later[1]) <= len(found[1]))
            sections.append(text[found.start() : next(ends, len(text))])
    return sections


def _instructions(root: Path) -> dict[str, str]:
    """Return the files that agents load, as they are today. A task's own commit has older ones."""
    return {name: text for name in _FILES if (text := text_in(str(root / name)))}


def _skill_files(root: Path, lesson: Lesson) -> dict[str, bytes]:
    paths = root.glob(f".*/skills/{synced.skill_name(lesson)}/{synced.SKILL_FILE}")
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _encoded(texts: Mapping[str, str]) -> dict[str, bytes]:
    return {name: text.encode() for name, text in texts.items()}


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[*_`]", "", text).lower().split())


def _holds(passage: str, lesson: Lesson) -> bool:
    return lesson.id in {*synced_ids_in(passage), *map(lesson_id, passages_in(passage))}
