"""A lesson's life: its id, its versions and its status.

A function that writes must be called inside `changing_lessons`.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from hardwon.core.choices import Status
from hardwon.core.clock import now
from hardwon.core.errors import InputError
from hardwon.core.ids import content_id, random_id
from hardwon.core.limits import checked_text
from hardwon.core.records import Cause, Lesson, Observation, Quote, Version, Writer
from hardwon.core.redact import redact
from hardwon.core.text.identity import exact_id, lesson_id, plain_form
from hardwon.core.text.names import specifics
from hardwon.store.authority import is_a_persons
from hardwon.store.events import Edited
from hardwon.store.find import find_a
from hardwon.store.journal import recount
from hardwon.store.workspace import Workspace

# Of a rule that is said every day, these are kept.
_FIRST_QUOTES, _LAST_QUOTES = 5, 45


def new_lesson(namespace: str, text: str, cue: str, source: str) -> Lesson:
    """Build an active lesson, checked and redacted. The same text always gets the same id."""
    text = redact(checked_text(text, "lesson")).strip()
    cue = redact(checked_text(cue, "cue")).strip()
    if not text:
        raise InputError("The lesson has no text.")
    return Lesson(
        id=lesson_id(text),
        namespace=namespace,
        created=now(),
        cue=cue,
        text=text,
        source=source,
        specifics=specifics(text),
    )


def identified(space: Workspace, draft: Lesson) -> Lesson:
    """Give a draft the id of the lesson that has its words, or else an id that no lesson has."""
    experiences, namespace = space.store.experiences, draft.namespace
    if known := with_words(space.within(namespace), draft.text):
        return replace(draft, id=known.id)
    exact = exact_id(draft.text)
    usual = [] if experiences.is_forgotten(namespace, exact) else [lesson_id(draft.text)]
    ids = chain(usual, [exact], (content_id(exact, str(number)) for number in count()))
    return replace(draft, id=next(id for id in ids if not experiences.get(namespace, id)))


def with_words(space: Workspace, text: str, *, formerly: bool = False) -> Lesson | None:
    """Return this namespace's lesson that has these words, or with `formerly` ever had them."""
    experiences = space.store.experiences
    found = [x for x in experiences.worded(space.namespace, text) if not x.would_replace]
    found.sort(key=lambda x: (plain_form(x.text) != plain_form(text), x.status == "retired"))
    fitting = (x for x in found if formerly or plain_form(x.text) == plain_form(text))
    return next(map(experiences.keeper, fitting), None)


def stored(space: Workspace, id: str | None) -> Lesson | None:
    found = (space.store.experiences.get(namespace, id or "") for namespace in space.searched)
    return next((lesson for lesson in found if isinstance(lesson, Lesson)), None)


def with_quotes(lesson: Lesson, sayings: Sequence[Quote]) -> Lesson:
    """Return the lesson with these quotes too. Each further conversation is one more support."""
    distinct = {(s.conversation, s.quote): s for s in (*lesson.sayings, *sayings)}.values()
    ordered = sorted(distinct, key=lambda saying: saying.time)
    del ordered[_FIRST_QUOTES:-_LAST_QUOTES]
    said = replace(lesson, sayings=tuple(ordered))
    return replace(said, support=lesson.support + said.first_support - lesson.first_support)


def quotes_of(lesson: Lesson) -> tuple[Quote, ...]:
    """Return a lesson's quotes. One that was only taught counts as said then, in its own words."""
    taught = Quote(lesson.text, lesson.created, lesson.created)
    return lesson.sayings or (() if lesson.episodes or lesson.would_replace else (taught,))


def revise(
    space: Workspace,
    old: Lesson,
    new: Lesson,
    writer: Writer,
    reason: str = Cause.BY_HAND,
    *,
    merged: Sequence[Lesson] = (),
    undoes: str = "",
) -> Lesson:
    """Store `new` as the next version of `old`, in place of any lessons that are `merged` into it.

    The caller has asked `may_change`. `reason` is for the journal, if the status changes.
    """
    experiences, new = space.store.experiences, new.accepted if writer == "person" else new
    if (new.content, new.status) == (old.content, old.status) and not merged and not undoes:
        experiences.rewrite(new)
        return new
    version = Version(
        content=old.content,
        author=old.author,
        edited=old.edited,
        until=now(),
        writer=writer,
        was=old.status if new.status != old.status else None,
        merged=tuple(lesson.id for lesson in merged),
        quotes=tuple(quote for quote in new.sayings if quote not in old.sayings),
        stated=old.stated,
        undoes=undoes,
    )
    if new.text != old.text:
        new = replace(new, specifics=specifics(new.text), structure=None)
    if version.was:
        experiences.observe(_status_line(space, old, new.status, reason))
    for lesson in merged:
        change_status(space, lesson, "retired", f"{Cause.SUPERSEDED} {old.id}")
    new = replace(
        new,
        edited=version.until,
        versions=(*old.versions, version),
        replaces=(*new.replaces, *version.merged),
    )
    experiences.update(new, revive=new.status != "retired")
    if writer == "person":
        experiences.set_custody(new, "person")
    if merged or undoes:
        recount(space.store, new.namespace, new.id)
    space.log(Edited(new.id, new.version, writer), was=old.id)
    return find_a(Lesson, space.within(new.namespace), new.id)


def supersede(space: Workspace, old: Lesson, new: Lesson) -> Lesson:
    """Put another lesson in place of `old`. What was counted for and against that stays with it."""
    earlier = tuple(id for id in (*old.replaces, old.id) if id != new.id)
    new = replace(new, created=now(), replaces=earlier, support=new.first_support, contradict=0)
    change_status(space, old, "retired", f"{Cause.SUPERSEDED} {new.id}")
    space.store.experiences.add(new)
    return new


def last_change(space: Workspace, lesson: Lesson) -> Observation | None:
    """Return the last line of a lesson's journal that set its status."""
    journal = space.store.experiences.observations(lesson.namespace, lesson.id)
    return next((line for line in reversed(journal) if line.was), None)


def confirm_status(space: Workspace, lesson: Lesson, reason: str) -> None:
    """Note in a lesson's journal that it keeps the status that it has."""
    space.store.experiences.observe(_status_line(space, lesson, lesson.status, reason))


def change_status(space: Workspace, lesson: Lesson, status: Status, reason: str) -> Lesson:
    """Set a lesson's status, and journal the reason. The caller has asked `may_change`."""
    if lesson.status != status:
        space.store.experiences.observe(_status_line(space, lesson, status, reason))
        lesson = replace(lesson, status=status)
        space.store.experiences.update(lesson, revive=status != "retired")
    return lesson


def decide(space: Workspace, lesson: Lesson, status: Status, reason: str) -> Lesson:
    """Set a lesson's status for a person, after which only a person changes it."""
    if lesson.status == status and not is_a_persons(space.store, lesson):
        confirm_status(space, lesson, Cause.KEPT)
    space.store.experiences.set_custody(lesson, "person")
    if lesson.is_unaccepted and status == "active":
        space.store.experiences.rewrite(lesson := lesson.accepted)
    return change_status(space, lesson, status, reason)


def _status_line(space: Workspace, lesson: Lesson, status: Status, reason: str) -> Observation:
    return Observation(
        id=random_id(),
        namespace=lesson.namespace,
        time=now(),
        lesson=lesson.id,
        assessment=status,
        was=lesson.status,
        reason=reason,
        author=space.signature,
    )
