"""What an agent writes by itself: marked so, unverified, and held to the gates."""

from dataclasses import replace

from hardwon.core.clock import now
from hardwon.core.errors import InputError
from hardwon.core.ids import content_id
from hardwon.core.limits import LESSON_CHARS, checked_text
from hardwon.core.records import AGENT, Episode, Experience, Outcome, Structure, signed
from hardwon.core.text import words
from hardwon.core.text.fence import DELIVERED, without_blocks
from hardwon.core.text.names import specifics
from hardwon.core.text.safety import guarded_subject, secret_in
from hardwon.rules.library import identified, new_lesson, with_words
from hardwon.store.events import Captured
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace
from hardwon.transfer.capture.enrichment import Description, grounded


def learn_from_agent(
    space: Workspace, parts: tuple[str, str, str], outcome: Outcome, described: Structure | None
) -> tuple[Experience, bool]:
    """Store an agent's own episode, which joins no thread. Returns it, and whether it is new."""
    task, answer, feedback = map(_gated, parts)
    if not task or not feedback:
        raise InputError("Give the task, and what came of it.")
    conversation = content_id(AGENT, *map(words.normalize, (task, answer, feedback)))
    episode = Episode(
        id=content_id("episode", conversation, outcome),
        namespace=space.namespace,
        created=now(),
        author=signed(AGENT, space.author),
        conversation=conversation,
        task=task,
        answer=answer,
        feedback=feedback,
        outcome=outcome,
        verified=False,
        outcome_given=True,
        folders=space.folders,
        specifics=specifics("\n".join((feedback, answer, task))),
    )
    with space.transaction():
        return _store(space, episode, described)


def teach_from_agent(
    space: Workspace, text: str, cue: str, described: Structure | None
) -> tuple[Experience, bool]:
    """Store an agent's lesson as a candidate. Returns it, and whether it is new."""
    lesson = new_lesson(space.namespace, _gated(text), _gated(cue), "an agent")
    if (length := max(len(lesson.text), len(lesson.cue))) > LESSON_CHARS:
        raise InputError(f"It has {length} characters, and the most is {LESSON_CHARS}.")
    with changing_lessons(space):
        known = with_words(space, lesson.text, formerly=True)
        lesson, author = known or identified(space, lesson), signed(AGENT, space.author)
        return _store(space, replace(lesson, author=author, status="candidate"), described)


def _store(
    space: Workspace, new: Experience, described: Structure | None
) -> tuple[Experience, bool]:
    experiences = space.store.experiences
    if space.store.switches.get().capture == "off":
        raise InputError("Capture is off, so nothing was stored.")
    if experiences.was_forgotten(new):
        raise InputError("The operator had this forgotten, so it was not stored again.")
    if known := experiences.get(new.namespace, new.id):
        return known, False
    if described and described.abstraction.strip():
        _gated("\n".join([described.abstraction, *described.preconditions, *described.not_if]))
        new = grounded(new, Description(**vars(described), specifics=[]))
    experiences.add(new)
    space.log(Captured(stored=new.id, kind=new.kind), author=new.author)
    return new, True


def _gated(given: str) -> str:
    text = without_blocks(checked_text(given, "text"), DELIVERED).strip()
    if problem := secret_in(text) or guarded_subject(text):
        raise InputError(f"Nothing was stored: {problem}. Only the operator can teach that.")
    return text
