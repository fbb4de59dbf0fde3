"""The fields at the top of a rule's file, and what they say of each lesson in it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import yaml

from hardwon.core.errors import InputError
from hardwon.core.records import Entry
from hardwon.transfer.registers.entry import is_out_of_force

_BLOCK = re.compile(r"\s*---[ \t]*\n((?=[\w-]+:|#).{0,20000}?\n)---[ \t]*(?:\n|\Z)", re.DOTALL)
_NOT_A_FIELD = re.compile(r"(?m)^(?![\w-]+:|[ \t#\]-]|$)")
# Editors write globs, and sentences with a colon, without the quotes that YAML needs.
_UNQUOTED = re.compile(r"(?m)^([ \t]*(?:[\w-]+:|-)[ \t]+)(?![\"'\[|>\s])(.*\S)")
_BARE_LIST = re.compile(r"(?m)^([\w-]+:[ \t]+)\[([^\"'\n]*)\][ \t]*$")
_BETWEEN_GLOBS = re.compile(r",(?![^{}]*\})")
_EVERY_FILE = {"*", "**", "**/*"}


def split_front_matter(text: str, path: Path) -> tuple[Mapping[str, object], str]:
    """Return the front matter's fields, and the text with blank lines in its place."""
    block = _BLOCK.match(text)
    if not block or _NOT_A_FIELD.search(block[1]):
        return {}, text
    quoted = _UNQUOTED.sub(_quoted, _BARE_LIST.sub(r"\1\2", block[1].expandtabs(2)))
    try:
        fields = yaml.load(quoted, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} line 1: the front matter is not valid YAML.") from error
    if not isinstance(fields, dict):
        return {}, text
    blanked = "\n" * block[0].count("\n") + text[block.end() :]
    return {str(name).lower(): value for name, value in fields.items()}, blanked


def with_front_matter(entry: Entry, front: Mapping[str, object]) -> Entry:
    """Apply a file's front matter to an entry: its paths, whether it is a rule, and its status.

    Cursor writes `globs` and `alwaysApply`, Claude Code `paths`, and Copilot `applyTo`.
    """
    given = (text for name in ("globs", "paths", "applyto") for text in texts_of(front.get(name)))
    globs = [glob.strip() for text in given for glob in _BETWEEN_GLOBS.split(text) if glob.strip()]
    is_always = front.get("alwaysapply") in ("true", "True") or front.get("trigger") == "always_on"
    is_always |= not _EVERY_FILE.isdisjoint(globs)
    described = "" if is_always or globs else "; ".join(texts_of(front.get("description")))
    return replace(
        entry,
        cue=entry.cue or described,
        paths=() if is_always else tuple(globs),
        is_rule=is_always or bool(globs),
        is_retired=entry.is_retired or any(map(is_out_of_force, texts_of(front.get("status")))),
    )


def texts_of(value: object) -> list[str]:
    """Return a field's text, or each text in its list."""
    items = value if isinstance(value, list) else [value]
    return [item.strip() for item in items if isinstance(item, str) and item.strip()]


def _quoted(field: re.Match[str]) -> str:
    value = re.sub(r"\s+#\s.*", "", field[2]).replace("'", "''")
    is_continued = re.match(r"\n[ \t]+(?![\s-]|[\w-]+:)", field.string[field.end() :][:200])
    return field[0] if is_continued else f"{field[1]}'{value}'"
