"""Keep the rules that instruction files state. A file can offer a guard, and not turn it on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from hardwon.core.limits import checked_paths
from hardwon.core.records import Cause, Lesson, StatedRule, Statement
from hardwon.core.redact import redact
from hardwon.core.text.identity import proposal_id
from hardwon.guards.globs import covers
from hardwon.guards.triggers import checked_guard
from hardwon.hook.quotes import comparable
from hardwon.rules.library import (
    change_status,
    decide,
    identified,
    new_lesson,
    revise,
    stored,
    with_words,
)
from hardwon.rules.proposals import activate, propose, restated
from hardwon.store.authority import is_a_persons
from hardwon.store.find import find_a
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

WAITS = "a file can't turn a guard on by itself"
_CONVERSATIONS_TO_STATE = 2


def stated_rules(space: Workspace) -> list[Lesson]:
    """Return the lessons that a file states, of every status."""
    lessons = (x for name in space.searched for x in space.store.experiences.lessons(name).values())
    return [lesson for lesson in lessons if lesson.stated and not lesson.would_replace]


def draft_of(namespace: str, rule: StatedRule) -> Lesson:
    guards = [checked_guard(rule.guard)] if rule.guard else []
    waits = bool(guards) and not rule.stated.is_accepted
    return replace(
        new_lesson(namespace, rule.text, rule.cue, rule.stated.file).with_guards(guards),
        target=rule.target,
        paths=checked_paths(rule.paths),
        status="retired" if rule.is_retired else "candidate" if waits else "active",
        held=WAITS if waits else "",
        stated=replace(rule.stated, quote=redact(rule.stated.quote)),
    )


def take(
    space: Workspace, rules: Sequence[StatedRule], distilled: Sequence[Statement]
) -> list[tuple[str, Lesson]]:
    """Store some rules, and say which count of an import each goes in.

    A model has read the `distilled` passages, so what was only listed from those is retired.
    """
    with changing_lessons(space):
        taken = [_take_one(space, rule) for rule in rules]
        kept = {lesson.id for _, lesson in taken}
        for lesson in (
            space.store.experiences.lessons(space.namespace).values() if distilled else ()
        ):
            is_listed = lesson.id not in kept and not lesson.guards and _is_from(lesson, distilled)
            if is_listed and not is_a_persons(space.store, lesson):
                change_status(space, lesson, "retired", "a model has read its passage")
    return taken


def propose_for_files(space: Workspace, files: Sequence[Statement]) -> None:
    """Propose to write down each rule that has been said in two conversations."""
    for rule in space.store.experiences.rules(space.searched):
        times = len({said.conversation for said in rule.sayings if said.is_typed})
        file = None if rule.stated or not space.sees(rule) else _file_for(space, rule, files)
        if file and times >= _CONVERSATIONS_TO_STATE:
            why = f"you have said it in {times} conversations, and {file.file} lacks it"
            if not stored(space, proposal_id(rule.id, "state", rule.content)):
                with changing_lessons(space):
                    propose(space, rule, rule.content, rule.source, why, stated=file)


def accept_edit(space: Workspace, id: str, stated: Statement) -> Lesson:
    """Carry out a proposal whose words a person has now had written to a file."""
    with changing_lessons(space):
        return activate(space, replace(find_a(Lesson, space, id), stated=stated))


def detach(space: Workspace, id: str) -> Lesson:
    """Make a rule the person's own, so that it holds whatever its file says."""
    with changing_lessons(space):
        lesson = decide(space, find_a(Lesson, space, id), "active", Cause.KEPT)
        space.store.experiences.rewrite(lesson := replace(lesson, stated=None))
    return lesson


def _take_one(space: Workspace, rule: StatedRule) -> tuple[str, Lesson]:
    draft = replace(draft_of(space.namespace, rule), author=space.author, folders=space.folders)
    known = with_words(space, draft.text, formerly=True) or stored(space, rule.continues)
    if known and known.stated and known.source != draft.source and known.paths != draft.paths:
        where = ", ".join(draft.paths) or "the whole project"
        if not rule.text.startswith(f"In {where}: "):
            return _take_one(space, replace(rule, text=f"In {where}: {rule.text}"))
    if known:
        return _update(space, known, draft, rule)
    if space.store.experiences.was_forgotten(draft := identified(space, draft)):
        return "forgotten", draft
    space.store.experiences.add(draft)
    if rule.stated.is_accepted:
        space.store.experiences.set_custody(draft, "person")
    return "added", draft


def _update(space: Workspace, known: Lesson, draft: Lesson, rule: StatedRule) -> tuple[str, Lesson]:
    """Bring a stored lesson in line with its file, or if it is a person's, propose that."""
    stated = draft.stated or rule.stated
    text = draft.text if rule.continues == known.id else known.text
    new = replace(known, text=text).with_guards(draft.guards or known.guards)
    is_its_own = bool(known.stated) or known.source == PurePosixPath(stated.file).name
    if rule.stated.is_accepted and rule.guard:  # the person has named this very file
        new = replace(restated(new, stated), status=draft.status)
        return _result(known, revise(space, known, new, "person"))
    if known.status == "retired" and is_a_persons(space.store, known):
        return "duplicates", known
    if is_a_persons(space.store, known) or not is_its_own:
        if new.content != known.content and not (known.guards and text == known.text):
            why = f"{stated.place} offers this, and {WAITS}"
            return "mended", propose(
                space, known, new.content, stated.file, why, stated=stated
            ) or known
        if known.stated:
            space.store.experiences.rewrite(restated(known, stated))
        return "duplicates", known
    status = known.status if known.guards and not draft.guards else draft.status
    new = replace(restated(new, stated), paths=draft.paths, target=draft.target, source=stated.file)
    new = replace(new, status=status, held=draft.held or known.held)
    return _result(known, revise(space, known, new, "import", "its file says so"))


def _result(old: Lesson, new: Lesson) -> tuple[str, Lesson]:
    return "mended" if new.version > old.version else "duplicates", new


def _is_from(lesson: Lesson, passages: Sequence[Statement]) -> bool:
    if not lesson.stated:  # a note that an earlier version imported
        return any(lesson.source == PurePosixPath(one.file).name for one in passages)
    own = (one for one in passages if one.file == lesson.stated.file)
    return any(comparable(lesson.stated.quote) in comparable(one.quote) for one in own)


def _file_for(space: Workspace, rule: Lesson, files: Sequence[Statement]) -> Statement | None:
    """Return the deepest file whose folder has all of a rule's paths. The first of equals wins."""

    def fitting() -> Iterator[Statement]:
        for file in files:
            folder = file.file.rpartition("/")[0].removeprefix(".claude").removeprefix(".github")
            if rule.namespace != space.namespace:
                yield from [file] if file.file.startswith("~") else ()
            elif not file.is_personal and (not folder or _are_within(rule.paths, folder)):
                yield file

    return max(fitting(), key=lambda file: file.file.count("/") * bool(rule.paths), default=None)


def _are_within(paths: Sequence[str], folder: str) -> bool:
    return bool(paths) and all(covers(f"./{folder}", path) for path in paths)
