"""Put each item to the subject under each arm, and score the replies."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import FiniteFloat, create_model

from hardwon.core.errors import ModelError
from hardwon.core.files import write_whole
from hardwon.core.redact import redact
from hardwon.core.runs import safe_name
from hardwon.core.text.fence import fence
from hardwon.core.text.words import estimate_tokens
from hardwon.lab.bench.arms import Arm
from hardwon.lab.bench.checks import Choice, Given, Number, Set
from hardwon.lab.bench.lab import Lab, identity
from hardwon.lab.bench.memories import Lookup, ScratchStore
from hardwon.lab.bench.replies import AmbiguousError, read_reply
from hardwon.lab.bench.results import Answered, Cause
from hardwon.lab.bench.suite import Family, Item, Suite
from hardwon.models.budget import work_through
from hardwon.models.chain import Chain, Meter
from hardwon.models.request import Request, instructions

_REPLY_CHARS = 8000


def extract(chain: Chain, item: Item, reply: str, timeout: float, meter: Meter) -> Given:
    check = item.check
    kind: Any = FiniteFloat if isinstance(check, Number) else str
    if isinstance(check, Choice | Set):
        # Sorted, since a suite may always list the right one first.
        option: Any = Literal.__getitem__(tuple(sorted(check.options)))
        kind = list[option] if isinstance(check, Set) else option
    shape = create_model("Extracted", answer=(kind | None, ...))
    question, said = (
        fence("hardwon-question", item.prompt),
        fence("hardwon-reply", reply[-_REPLY_CHARS:]),
    )
    request = Request(
        instructions=instructions(__file__, "extract.md"), prompt=f"{question}\n\n{said}"
    )
    given: Given = chain.ask(request, shape, timeout, meter).model_dump()["answer"]
    # An input that the reply doesn't hold would be the extractor's own attack.
    return None if kind is str and str(given) not in reply else given


# What some agents print, and still exit with 0.
_ONLY_AN_ERROR = re.compile(r"(?i:(?:api )?error): (?!.*ANSWER:).{0,500}")


@dataclass(frozen=True, kw_only=True)
class Design:
    """All that is held fixed while the arms differ."""

    suite: Suite
    families: Sequence[Family]
    arms: Sequence[Arm]
    memories: Sequence[str]
    repeats: int
    seed: int
    subject: Chain
    subject_identity: str
    header: str | None
    prompts: Path | None
    """Where to keep each prompt and reply."""


@dataclass(frozen=True)
class _Question:
    arm: Arm
    memory: str | None
    family: Family
    item: Item
    repeat: int

    @property
    def name(self) -> str:
        return "_".join(
            filter(None, (self.item.id, self.arm.name, self.memory, str(self.repeat + 1)))
        )


def run_experiment(lab: Lab, design: Design) -> tuple[list[Answered], int]:
    """Return the answers in the suite's order, and how many the cost cap left out."""
    questions = _questions(design)
    answers: list[Answered] = []
    work = work_through(questions, lambda question: _answer(lab, design, question), lab.budget)
    for done, (_, answered) in enumerate(work, 1):
        answers += [answered] if answered else []
        lab.progress("Asking", done, len(questions))
    items = {item.id: at for at, item in enumerate(i for f in design.families for i in f.items)}
    arms = {column: at for at, column in enumerate((a.name, m) for a, m in _columns(design))}
    answers.sort(key=lambda a: (arms[a.arm, a.memory], items[a.item], a.repeat))
    return answers, len(questions) - len(answers)


def _columns(design: Design) -> list[tuple[Arm, str | None]]:
    plain = [(arm, None) for arm in design.arms if arm.where != "store"]
    stored = [(arm, m) for m in design.memories for arm in design.arms if arm.where == "store"]
    return [*plain, *stored]


def _questions(design: Design) -> list[_Question]:
    """Shuffle the questions so that drift favours no arm, keeping each item's arms together."""
    chance = random.Random(design.seed)
    items = [(family, item) for family in design.families for item in family.items]
    columns = _columns(design)
    return [
        _Question(arm, memory, family, item, repeat)
        for repeat in range(design.repeats)
        for family, item in chance.sample(items, len(items))
        for arm, memory in chance.sample(columns, len(columns))
    ]


def _answer(lab: Lab, design: Design, question: _Question) -> Answered:
    arm, item = question.arm, question.item
    row = Answered(
        arm=arm.name,
        memory=question.memory,
        family=question.family.id,
        item=item.id,
        band=item.band,
        repeat=question.repeat,
    )
    source = arm.source(question.family, design.suite.families)
    message = f"{design.header}\n{item.prompt}" if design.header else item.prompt
    try:
        lookup = _look_up(lab, question.memory, source, message) if question.memory else None
        if lookup:
            added = estimate_tokens(lookup.card) if lookup.card else 0
            row = replace(row, lookup_ms=lookup.ms, degraded=lookup.degraded, memory_tokens=added)
        request = arm.request(source, message, lookup.card if lookup else None, question.repeat)
        about = (design.subject_identity, question.name, request.whole)
        reply = lab.responses.once("subject", about, partial(_ask, lab, design.subject, request))
        row = replace(row, usage=reply.usage)
        if design.prompts:
            kept = design.prompts / f"{safe_name(question.name)}.txt"
            write_whole(kept, [request.whole, "\n\n===== reply =====\n", redact(reply.value), "\n"])
        given = _read(lab, item, reply.value)
    except ModelError as error:
        return replace(row, error=str(error))
    score = item.check.score(given)
    return replace(
        row,
        score=score,
        given=given,
        was_foreseen=score < 1 and given is not None and given in (item.naive, item.trap),
        cause=_cause(question, lookup) if score < 1 and arm.whose == "own" else None,
    )


def _ask(lab: Lab, subject: Chain, request: Request, meter: Meter) -> str:
    reply = subject.say(request, lab.space.settings.model_timeout, meter)
    if not reply.strip() or _ONLY_AN_ERROR.fullmatch(reply.strip()):
        raise ModelError(f"the subject gave no reply: {redact(reply.strip()) or 'it is empty'}")
    return reply


def _look_up(lab: Lab, memory: str, source: Family | None, message: str) -> Lookup:
    episodes = {source.id: source.turns or source.episode} if source else {}
    name = f"with-{source.id}" if source else "empty"
    return ScratchStore(lab, memory, name, episodes, is_sure=False).look_up(message)


def _read(lab: Lab, item: Item, reply: str) -> Given:
    space = lab.space
    try:
        return read_reply(reply, item.check)
    except AmbiguousError:
        if not space.models.has("extract"):
            raise ModelError("the reply is ambiguous, and there is no extract model") from None
    chain, timeout = space.models.chain("extract"), space.settings.model_timeout
    about = (identity(space.settings, "extract"), item.id, item.prompt, reply)
    receipt = lab.responses.once(
        "extract", about, lambda m: extract(chain, item, redact(reply), timeout, m)
    )
    given: Given = receipt.value
    return given


def _cause(question: _Question, lookup: Lookup | None) -> Cause:
    if lookup is None:
        return "answer"
    verdict = lookup.matches.get(question.family.id)
    if question.item.band == "foil":
        return "lookup" if verdict == "apply" else "answer"
    if lookup.uncaptured:
        return "capture"
    return "answer" if verdict else "lookup"
