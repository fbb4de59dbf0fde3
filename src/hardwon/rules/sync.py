"""Write the active rules and skills into a project's own files, and take the others out."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from hardwon.core import files
from hardwon.core.errors import InputError
from hardwon.core.records import Lesson
from hardwon.core.results import Current, Synced
from hardwon.core.text.identity import marker_of
from hardwon.hosts.instructions import markers_in, synced_ids_in
from hardwon.rules import synced
from hardwon.rules.instruction_files import discover, takes_new_rules

_RULE_FILES = ("AGENTS.md", "CLAUDE.md")
# Claude Code reads the first, and Codex and others the second.
_SKILL_FOLDERS = (".claude/skills", ".agents/skills")


@dataclass(frozen=True)
class _Change:
    path: Path
    before: str
    after: str
    encoding: str = "utf-8"


def sync(
    current: Current, root: Path, dry_run: bool, to: Mapping[str, str] | None = None
) -> Synced:
    """Write the current rules and skills to a project's files, checking all before writing any.

    `to` has another file for some rules, by their ids. They stay there from then on.
    """
    if not root.is_dir():
        raise InputError(f"{root} is not a folder.")
    if odd := [name for name in (to or {}).values() if not takes_new_rules(name)]:
        raise InputError(f"No agent loads {odd[0]}. Name a file such as CLAUDE.local.md.")
    rules = [_dated(rule) for rule in current.lessons if rule.target == "rules"]
    skills = [lesson for lesson in current.lessons if lesson.target == "skill"]
    changes = [
        c
        for c in (*_all_rules(root, rules, to or {}), *_skills(root, skills))
        if c.before != c.after
    ]
    ids = tuple(lesson.id for lesson in current.lessons)
    if not dry_run:
        for change in changes:
            _apply(change)
    names = tuple(change.path.relative_to(root).as_posix() for change in changes)
    return Synced("".join(map(_diff, names, changes)), names, ids, current.left_out)


def synced_files(root: Path, is_whole: bool = True) -> list[Path]:
    """Return the project's files that `sync` writes. Finding the nested ones too takes git."""
    others = _other_files(root) if is_whole else ()
    skills = (p for f in _SKILL_FOLDERS for p in root.glob(f"{f}/{synced.SKILL_PREFIX}*/*.md"))
    return [
        path
        for path in (*(root / name for name in _RULE_FILES), *others, *skills)
        if path.is_file()
    ]


def synced_markers(root: Path) -> set[str]:
    """Return the marker of each lesson that a project's own files hold now."""
    texts = (path.read_text("utf-8", "ignore") for path in synced_files(root, is_whole=False))
    return {marker for text in texts for marker in markers_in(text)}


def _dated(rule: Lesson) -> Lesson:
    gap = "\n" if "\n" in rule.text else " "
    return replace(
        rule, id=marker_of(rule), text=f"{rule.text}{gap}({rule.last_said[:10]})", versions=()
    )


def out_of_step(current: Current, root: Path) -> list[str]:
    """Return a line for each file that still has a rule which has since been changed or retired."""
    markers = set(map(marker_of, current.lessons))
    texts = {path: path.read_text("utf-8", "ignore") for path in synced_files(root)}
    return [
        f"{path.relative_to(root)} has a rule that has changed or gone. Run `hardwon lessons sync`."
        for path, text in texts.items()
        if not markers.issuperset(markers_in(text))
    ]


def _other_files(root: Path) -> list[Path]:
    """Return the nested and personal instruction files, which may have a block too."""
    names = (name for name in discover(root) if takes_new_rules(name) and not name.startswith("~"))
    return [root / name for name in names if name not in _RULE_FILES]


def _all_rules(root: Path, rules: Sequence[Lesson], to: Mapping[str, str]) -> Iterator[_Change]:
    """Put each rule where it was sent or already is, or in its folder's file, or the root's."""
    paths = dict.fromkeys([*_other_files(root), *(root / name for name in to.values())])
    texts = {
        x: files.exactly(files.inside(root, x))
        for x in paths
        if x.name and x not in (root / n for n in _RULE_FILES)
    }

    def home(rule: Lesson) -> Path | None:
        id = rule.id.partition(".")[0]
        holding = (path for path, (text, _) in texts.items() if id in synced_ids_in(text))
        nested = (x for x in texts if x.name in _RULE_FILES and _is_of_folder(rule, x.parent, root))
        return root / to[id] if id in to else next(holding, None) or max(nested, default=None)

    for path, (text, encoding) in texts.items():
        own = [rule for rule in rules if home(rule) == path]
        if own or synced.BEGIN in text:
            yield _Change(path, text, synced.with_rules(text, own, path), encoding)
    yield from _rules(root, [rule for rule in rules if home(rule) not in texts])


def _is_of_folder(rule: Lesson, folder: Path, root: Path) -> bool:
    start = f"{folder.relative_to(root).as_posix()}/"
    return bool(rule.paths) and all(
        path.removeprefix("./").startswith(start) for path in rule.paths
    )


def _rules(root: Path, rules: Sequence[Lesson]) -> Iterator[_Change]:
    """Yield the changes that put the rules in the files with a block, or else in each one."""
    paths = [files.inside(root, root / name) for name in _RULE_FILES]
    real = {path.resolve(): path for path in reversed(paths) if path.exists()}
    texts = {path: files.exactly(path) for path in sorted(real.values()) or paths[:1]}
    marked = [path for path, (text, _) in texts.items() if synced.has_block(text, path)]
    own = [path for path, (text, _) in texts.items() if f"@{_RULE_FILES[0]}" not in text.split()]
    for path in marked or own or texts:
        text, encoding = texts[path]
        yield _Change(path, text, synced.with_rules(text, rules, path), encoding)


def _skills(root: Path, skills: Sequence[Lesson]) -> Iterator[_Change]:
    claude, others = (root / folder for folder in _SKILL_FOLDERS)
    has_others = others.parent.is_dir() or (root / ".codex").is_dir()
    for folder in (
        (claude, others) if has_others and others.resolve() != claude.resolve() else (claude,)
    ):
        wanted = {
            folder / synced.skill_name(x) / synced.SKILL_FILE: synced.skill_text(x) for x in skills
        }
        for path in sorted({*wanted, *folder.glob(f"{synced.SKILL_PREFIX}*/{synced.SKILL_FILE}")}):
            text, _ = files.exactly(files.inside(root, path))
            if path in wanted or synced.NOTICE in text:
                yield _Change(path, text.replace("\r\n", "\n"), wanted.get(path, ""))


def _apply(change: _Change) -> None:
    if change.after or change.path.is_symlink():
        after = change.after.encode(change.encoding, "xmlcharrefreplace").decode(change.encoding)
        files.write_whole(change.path, [after], change.encoding)
        return
    change.path.unlink()
    if change.path.name == synced.SKILL_FILE:
        with suppress(OSError):  # someone has put more in it
            change.path.parent.rmdir()


def _diff(name: str, change: _Change) -> str:
    before, after = change.before.splitlines(), change.after.splitlines()
    lines = difflib.unified_diff(before, after, f"a/{name}", f"b/{name}", lineterm="")
    return "".join(f"{line}\n" for line in lines)
