"""Lessons in an agent's own files: a marked block of rules, and a folder for each skill."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain

from hardwon.core.errors import InputError
from hardwon.core.ids import content_id
from hardwon.core.records import Lesson
from hardwon.core.text.fence import printable
from hardwon.core.text.identity import marker_of

BEGIN, END = "<!-- hardwon:begin -->", "<!-- hardwon:end -->"
SKILL_PREFIX, SKILL_FILE = "hardwon-", "SKILL.md"
NOTICE = "<!-- Written by `hardwon lessons sync`, which replaces any change made here. -->"

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_CODE_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})(.*)")
_SPAN = r"(?<![`\\])(?P<ticks>`++)(?P<code>.{1,500}?)(?<!`)(?P=ticks)(?!`)"
_IMPORT = r"(?<!\w)@[^\s`]+"
_SPAN_OR_COMMAND = re.compile(rf"{_SPAN}|!(?=`)")
_SPAN_OR_IMPORT = re.compile(rf"{_SPAN}|(?<!\\)(?P<escapes>\\*+)(?:(?P<path>{_IMPORT})|`+)")
# The Agent Skills specification bounds both, and allows a name only single hyphens.
_DESCRIPTION_CHARS, _NAME_CHARS = 1000, 64


def with_rules(text: str, rules: Sequence[Lesson], place: object) -> str:
    """Return `text` with these rules as its block, or with no block.

    Taking one out undoes adding it.
    """
    newline = next(iter(re.findall(r"\r\n?|\n", text)), "\n")
    lines = [BEGIN, NOTICE, "## Lessons", "", *chain(*map(_rule, rules)), END] if rules else []
    block = newline.join(lines)
    if not (span := _block_in(text, place)):
        if not block:
            return text
        return text + block + newline if text[-1:] in "\r\n" else text + newline + block
    before, after = text[: span[0]], text[span[1] :]
    if block:
        return before + block + after
    return (
        before + re.sub(r"^\r?\n?", "", after)
        if after
        else re.sub(r"\r?\n?\Z", "", before, count=1)
    )


def has_block(text: str, place: object) -> bool:
    return _block_in(text, place) is not None


def blanked(text: str) -> str:
    """Blank out anything that looks like a synced block, even one that is not closed."""
    found = re.compile(rf"^[ \t]*{BEGIN}.*?(?:{END}|\Z)", re.DOTALL | re.MULTILINE)
    return found.sub(lambda block: "\n" * block[0].count("\n"), text)


def skill_name(lesson: Lesson) -> str:
    """Name a lesson's skill.

    An id that must be altered gets its hash too, so `a_b` and `a-b` differ.
    """
    name = SKILL_PREFIX + lesson.id
    allowed = re.sub(r"[_-]+", "-", name).rstrip("-")
    if name == allowed and len(name) <= _NAME_CHARS:
        return name
    suffix = f"-{content_id(lesson.id)[:8]}"
    return allowed[: _NAME_CHARS - len(suffix)].rstrip("-") + suffix


def skill_text(lesson: Lesson) -> str:
    summary = " ".join((lesson.cue or lesson.text).split())[:_DESCRIPTION_CHARS]
    description = json.dumps(_inert_in_a_skill(summary), ensure_ascii=False)
    head = f"---\nname: {skill_name(lesson)}\ndescription: {description}\n---\n"
    return (
        f"{head}{NOTICE}\n<!-- lesson {marker_of(lesson)} -->\n\n{_inert_in_a_skill(lesson.text)}\n"
    )


def _rule(lesson: Lesson) -> Iterator[str]:
    """Yield the lines of the list item that holds one rule."""
    cue = " ".join(lesson.cue.split()).rstrip(".:") if len(lesson.parts) > 1 else ""
    if lesson.paths:
        cue = f"In {', '.join(lesson.paths)}" + (f", {cue}" if cue else "")
    gap = "\n" if _CODE_FENCE.match(lesson.text) else " "
    first, *rest = inert(f"{cue}:{gap}{lesson.text}" if cue else lesson.text).split("\n")
    yield f"- {first}"
    yield from (f"  {line}".rstrip() for line in (*rest, f"<!-- lesson {lesson.id} -->"))


def inert(text: str) -> str:
    """Escape Markdown so that it can't close the block, import with `@` or run a `!` command."""
    text = re.sub(r"<!--(?=\s*(?:hardwon|lesson))", "<! --", printable(text))
    text = re.sub(r"(?<=```)[ \t]*!", " ! ", text)
    has_import = re.search(_IMPORT, text)
    lines, fence = [], None
    for line in text.split("\n"):
        marker = _CODE_FENCE.match(line)
        if not fence and not marker:
            line = _SPAN_OR_COMMAND.sub(lambda found: found[0] if found["code"] else "! ", line)
            line = _SPAN_OR_IMPORT.sub(_as_code, line) if has_import else line
        lines.append(line)
        fence = _after(marker, fence)
    return "\n".join([*lines, *filter(None, [fence])])


def _inert_in_a_skill(text: str) -> str:
    """Escape a skill's text further, since there Claude Code runs any `!` before a backtick."""

    def padded(span: re.Match[str]) -> str:
        """Pad a code span that ends in `!`.

        Markdown drops one space from each end, so it reads the same.
        """
        ticks, code = span["ticks"], span["code"]
        return f"{ticks} {code} {ticks}" if code.endswith("!") else span[0]

    return re.sub(_SPAN, padded, inert(text)).replace("!`", "! `")


def _as_code(found: re.Match[str]) -> str:
    """Wrap an `@` import in backticks, where it is not followed, and escape any stray backtick."""
    if found["code"]:
        return found[0]
    if found["path"]:
        return f"`{found[0]}`"
    literal_backslashes = "\\\\" * (len(found["escapes"]) // 2)
    return literal_backslashes + "\\`" * found[0].count("`")


def _after(marker: re.Match[str] | None, fence: str | None) -> str | None:
    """Return the code fence that is open after a line."""
    if marker and fence:
        return None if marker[1].startswith(fence) and not marker[2].strip() else fence
    return marker[1] if marker else fence


def _block_in(text: str, place: object) -> tuple[int, int] | None:
    """Find where the synced block starts and ends.

    A marker counts only alone on a line, outside code.
    """
    marks, fence = [], None
    for line in _LINE.finditer(text):
        said = line[0].strip().lstrip("\ufeff")
        if not fence and said in (BEGIN, END):
            marks.append((said, line.start() + line[0].index(said)))
        elif len(marks) % 2 == 0:
            fence = _after(_CODE_FENCE.match(line[0]), fence)
    if not marks:
        if fence:
            raise InputError(f"{place} ends inside a code fence. Close it, and sync again.")
        return None
    if [said for said, _ in marks] != [BEGIN, END]:
        raise InputError(f"{place} needs one {BEGIN} line, and one {END} line after it.")
    return marks[0][1], marks[1][1] + len(END)
