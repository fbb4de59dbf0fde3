"""Write what passed the gates: a new candidate, or a line for or against a known lesson."""

import json
from dataclasses import replace

from hardwon.core.clock import now
from hardwon.core.records import REFLECTION, Fingerprint, Lesson, Observation, Origin, signed
from hardwon.core.redact import redact
from hardwon.core.runs import ANSWER_FILE, StepResult
from hardwon.core.text import words
from hardwon.core.text.fence import UNTRUSTED, fence
from hardwon.reflect.evidence import Evidence
from hardwon.reflect.gates import Behaviour, Proposal, is_borne_out
from hardwon.reflect.model_call import Checked
from hardwon.rules.library import identified, new_lesson, with_words
from hardwon.store.journal import observe
from hardwon.store.mirror import changing_lessons, mirror_evidence
from hardwon.store.traces import without_lessons
from hardwon.store.workspace import Workspace


def with_cue(space: Workspace, cue: str) -> Lesson | None:
    """Return the lesson that has this cue. One that is still in use comes before a retired one."""
    wanted = words.normalize(cue)
    lessons = space.store.experiences.lessons(space.namespace).values()
    found = (lesson for lesson in lessons if words.normalize(lesson.cue) == wanted)
    return min(found, key=lambda lesson: lesson.status == "retired", default=None)


def write(space: Workspace, evidence: Evidence, checked: Checked) -> tuple[Evidence, StepResult]:
    """Store what passed the gates, and mark the step as done, in one transaction."""
    result: StepResult = "no-entry"
    id = None
    with changing_lessons(space):
        mine = evidence.reflection
        earlier = space.store.reflections.of_step(space.namespace, mine.run, mine.step)
        finished = [r for r in earlier if r.state == "done"]
        if len(finished) > mine.times_done:  # another process has done it meanwhile
            return Evidence(evidence.step, finished[-1]), "skipped"
        if checked.answer.lesson is not None:
            result, id = _enter(space, evidence, Proposal.model_validate(checked.answer.lesson))
        files = {**evidence.reflection.files, ANSWER_FILE: _record(evidence, checked, result, id)}
        done = replace(evidence.reflection, state="done", lesson=id, files=files)
        # A lesson in its index may have been forgotten while the model wrote.
        gone = [tombstone.id for tombstone in space.store.experiences.tombstones(space.namespace)]
        space.store.reflections.put(done := without_lessons(done, gone))
    mirror_evidence(space, done)
    return Evidence(evidence.step, done), result


def _enter(space: Workspace, evidence: Evidence, proposal: Proposal) -> tuple[StepResult, str]:
    experiences = space.store.experiences
    lesson = identified(space, _candidate(space, evidence, proposal))
    known = with_cue(space, proposal.cue) or with_words(space, lesson.text, formerly=True)
    if not known:
        if proposal.assessment == "contradict" or experiences.was_forgotten(lesson):
            return "no-entry", lesson.id
        experiences.add(lesson)
        return "lesson", lesson.id
    run, step = evidence.reflection.run, evidence.step.id
    earlier = space.store.reflections.of_step(space.namespace, run, step)
    is_counted = any(r.lesson in (known.id, *known.replaces) for r in earlier)
    if not is_counted and evidence.step.digest != (known.origin and known.origin.digest):
        line = Observation(
            id=evidence.step.digest,
            namespace=space.namespace,
            time=now(),
            lesson=known.id,
            assessment=proposal.assessment,
            reason=lesson.text,
            run=run,
            step=step,
            author=space.signature,
        )
        observe(space.store, line)
    return "observation", known.id


def _candidate(space: Workspace, evidence: Evidence, proposal: Proposal) -> Lesson:
    run, step = evidence.reflection.run, evidence.step
    harness = (Fingerprint(a.worker, *item) for a in step.attempts for item in a.harness.items())
    return replace(
        new_lesson(space.namespace, proposal.lesson, proposal.cue, f"run {run}, step {step.id}"),
        author=signed(REFLECTION, space.author),
        status="candidate",
        target=proposal.target,
        confidence=proposal.confidence,
        evidence=tuple(proposal.evidence),
        origin=Origin(
            run, step.id, tuple(a.worker for a in step.attempts), tuple(harness), step.digest
        ),
    )


def _record(evidence: Evidence, checked: Checked, result: StepResult, id: str | None) -> str:
    rows = [row for row in checked.answer.behaviours if is_borne_out(row, evidence)]
    record = {
        "run": evidence.reflection.run,
        "step": evidence.step.id,
        "result": result,
        "lesson_id": id,
        "behaviours": list(map(_fenced, rows)),
        "left_out": checked.left_out,
    }
    return json.dumps(record, ensure_ascii=False, indent=2) + "\n"


def _fenced(row: Behaviour) -> dict[str, object]:
    return {
        "behaviour": fence(UNTRUSTED, redact(row.behaviour)),
        "worker": row.worker,
        "effect": fence(UNTRUSTED, redact(row.effect)),
        "citations": [{**vars(c), "quote": fence(UNTRUSTED, c.quote)} for c in row.citations],
        "rating": row.rating,
    }
