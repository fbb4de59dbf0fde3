"""Changes that wait for a person, and merges. A proposal is a candidate that names its lesson."""

from collections.abc import Sequence
from dataclasses import replace

from hardwon.core.errors import InputError
from hardwon.core.ids import content_id
from hardwon.core.records import Cause, Content, Guard, Lesson, Proposes, Quote, Statement, Trigger
from hardwon.core.text.identity import proposal_id, quote_ids
from hardwon.guards.triggers import MOST_TRIGGERS
from hardwon.rules.library import (
    change_status,
    decide,
    last_change,
    new_lesson,
    quotes_of,
    revise,
    stored,
    with_quotes,
)
from hardwon.store.find import find_a
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

NOT_ITS_OWN = "only you can change a rule that a person has taught, edited, pinned or kept"


def propose(
    space: Workspace,
    lesson: Lesson,
    content: Content | None,
    source: str,
    why: str,
    quotes: Sequence[Quote] = (),
    merging: Sequence[str] = (),
    stated: Statement | None = None,
) -> Lesson | None:
    """Propose new content for a lesson, or with None to withdraw it. Returns it if it is new.

    `stated` is where a file has that content. With no quote, it is the file that should get it.
    One that a person has turned down is made again only for later words of theirs.
    """
    experiences = space.store.experiences
    proposes: Proposes = "merge" if merging else "edit" if content else "withdraw"
    proposes = "state" if stated and not stated.quote else proposes
    target = "rules" if lesson.is_rule else lesson.target
    content = content or Content(text=f"Withdraw: {lesson.text}", target=target)
    proposal = replace(
        new_lesson(lesson.namespace, content.text, "", source).with_content(content),
        id=proposal_id(lesson.id, proposes, content, merging),
        author=space.author,
        status="candidate",
        held=why,
        folders=lesson.folders,
        would_replace=lesson.id,
        proposes=proposes,
        would_merge=tuple(merging),
        stated=stated,
    )
    proposal = with_quotes(proposal, quotes)
    if not isinstance(known := experiences.get(lesson.namespace, proposal.id), Lesson):
        return (
            None if was_taken_back(space, proposal) or not experiences.add(proposal) else proposal
        )
    last = last_change(space, known)
    if known.status == "candidate":
        experiences.rewrite(replace(with_quotes(known, quotes), held=why))
    elif last and any(quote.time > last.time for quote in quotes):
        again = replace(proposal, id=content_id(proposal.id, quotes[-1].time))
        return again if experiences.add(again) else None
    return None


def was_taken_back(space: Workspace, lesson: Lesson) -> bool:
    """Whether a lesson was forgotten, or one that was learned from the same words."""
    experiences = space.store.experiences

    def is_gone(id: str) -> bool:
        return any(experiences.is_forgotten(name, id) for name in space.searched)

    quotes = (quote_ids(saying.quote) for saying in lesson.sayings)
    has_gone = (experiences.was_forgotten(replace(lesson, namespace=n)) for n in space.searched)
    return any(has_gone) or any(all(map(is_gone, ids)) for ids in quotes)


def activate(space: Workspace, lesson: Lesson) -> Lesson:
    """Activate a lesson for a person. A proposal is carried out, and the result is returned."""
    changed = stored(space, lesson.would_replace) if lesson.status != "active" else None
    if changed is None:
        return decide(space, lesson, "active", Cause.BY_HAND)
    if lesson.proposes == "state" and not (lesson.stated and lesson.stated.quote):
        raise InputError(f"{lesson.id} would change a file. Accept it in the project's checkout.")
    old = space.store.experiences.keeper(changed)
    new = with_quotes(old, [*quotes_of(old), *lesson.sayings]) if lesson.sayings else old
    new = restated(new, lesson.stated) if lesson.stated else new
    merged = [lesson] if lesson.namespace == old.namespace else []
    if not merged:  # its lesson has since been moved
        change_status(space, lesson, "retired", f"{Cause.SUPERSEDED} {old.id}")
    if lesson.proposes == "withdraw":
        return revise(space, old, replace(old, status="retired"), "person", merged=merged)
    # What has been edited since, and is no part of the proposal, stays as it is.
    then = vars(changed.content_at(lesson.created))
    differing = {name: value for name, value in vars(lesson.content).items() if then[name] != value}
    others = [x for id in lesson.would_merge if (x := stored(space, id)) and x.status != "retired"]
    new = replace(combined(replace(new, **differing), others), status="active")
    return revise(space, old, new, "person", merged=[*merged, *others])


def restated(lesson: Lesson, stated: Statement) -> Lesson:
    """Return a lesson as a file now states it. Another branch may still have its earlier words."""
    if not (old := lesson.stated):
        return replace(lesson, stated=stated)
    earlier = tuple(quote for quote in (*old.earlier, old.quote) if quote != stated.quote)
    is_accepted = old.is_accepted or stated.is_accepted
    return replace(lesson, stated=replace(stated, earlier=earlier, is_accepted=is_accepted))


def merge(space: Workspace, keep: str, others: Sequence[str]) -> Lesson:
    """Make one lesson of several for a person, with the first one's words and id."""
    with changing_lessons(space):
        old, *rest = dict.fromkeys(find_a(Lesson, space, id) for id in (keep, *others))
        if not rest:
            raise InputError(f"Name another lesson to merge into {old.id}.")
        for other in (old, *rest):
            if other.namespace != old.namespace:
                raise InputError(
                    f"Only one of {old.id} and {other.id} is personal. Move one first, with "
                    "`hardwon lessons edit ID --personal` or `--project`."
                )
            if other.would_replace and other.status != "active":
                raise InputError(f"{other.id} is a proposal. Activate it or retire it.")
        return revise(space, old, combined(old, rest), "person", merged=rest)


def combined(keep: Lesson, others: Sequence[Lesson]) -> Lesson:
    """Return a lesson with the quotes, evidence, guards, pin and reach of some others too."""
    if not others:
        return keep
    every = (keep, *others)
    quotes = [quote for lesson in every for quote in quotes_of(lesson)]
    guards = joined([guard for lesson in every for guard in lesson.guards])
    return replace(
        with_quotes(keep, quotes).with_guards(guards),
        status="active" if any(x.status == "active" for x in every) else keep.status,
        stated=keep.stated if all(x.stated or x.would_replace for x in every) else None,
        cue=next((x.cue for x in every if x.cue), ""),
        pinned=any(x.pinned for x in every),
        target="rules" if any(x.target == "rules" for x in every) else keep.target,
        paths=_reach([x.paths for x in every]),
        folders=_reach([x.folders for x in every]),
        episodes=tuple(dict.fromkeys(id for x in every for id in x.episodes)),
        evidence=tuple(dict.fromkeys(citation for x in every for citation in x.evidence)),
    )


def joined(guards: Sequence[Guard]) -> list[Guard]:
    """Return these guards, with one for all that differ only in their triggers."""
    triggers: dict[Guard, dict[str, Trigger]] = {}
    for guard in guards:
        alike = triggers.setdefault(replace(guard, triggers=()), {})
        for trigger in guard.triggers:
            alike.setdefault(str(trigger), trigger)
    return [
        replace(guard, triggers=tuple(alike.values())[start : start + MOST_TRIGGERS])
        for guard, alike in triggers.items()
        for start in range(0, len(alike), MOST_TRIGGERS)
    ]


def _reach(scopes: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    """Join scopes. An empty one is everywhere."""
    return tuple(dict.fromkeys(one for scope in scopes for one in scope)) if all(scopes) else ()
