"""Judge experiences with a model, by the structure of the problem."""

import time
from collections.abc import Iterable, Sequence

from pydantic import BaseModel

from hardwon.core.choices import Status
from hardwon.core.records import Experience, Verdict
from hardwon.core.redact import redact
from hardwon.core.text.fence import escaped, fence
from hardwon.core.text.passages import excerpt
from hardwon.core.text.render import render
from hardwon.core.text.words import estimate_tokens
from hardwon.models.chain import Meter
from hardwon.models.request import Request, instructions
from hardwon.store.workspace import Workspace
from hardwon.transfer.recall.card import Judged
from hardwon.transfer.recall.query import Query
from hardwon.transfer.recall.shortlist import may_show, shortlist

_RECORDS = "hardwon-records"
_ENTRY_CHARS = 1200
_MESSAGE_CHARS = 6000
_WHY_CHARS = 240
_ROLE_CHARS = 60
_MOST_ROLES = 4
_ORDER = {"apply": 2.0, "consider": 1.0, "reject": 0.0}


class RolePair(BaseModel):
    in_record: str
    in_message: str


class Ruling(BaseModel):
    id: str
    preconditions_hold: bool | None = None
    not_if_holds: bool = False
    mapping: list[RolePair] = []
    why: str
    verdict: Verdict


class Restated(BaseModel):
    restatement: str


class Judgement(Restated):
    verdicts: list[Ruling]


def judge_by_model(
    space: Workspace, query: Query, statuses: Sequence[Status], meter: Meter
) -> tuple[list[Judged], str]:
    """Ask the model to judge.

    Returns its verdicts, the best first, and its restatement of the problem.
    """
    deadline = time.monotonic() + space.settings.recall_deadline
    chain = space.models.chain("judge")
    message = fence("hardwon-message", excerpt(query.text, _MESSAGE_CHARS, _name_terms(query)))

    stored = (e for s in statuses for e in space.store.experiences.active(space.searched, s))
    listed, is_all = _listing((e for e in stored if may_show(space, e)), space)
    if not is_all:
        request = Request(instructions=instructions(__file__, "restate.md"), prompt=message)
        restated = chain.ask(request, Restated, deadline - time.monotonic(), meter).restatement
        chosen = (c for s in statuses for c in shortlist(space, query, s, restated).candidates)
        listed, _ = _listing((candidate.experience for candidate in chosen), space)
        listed = dict(sorted(listed.items(), key=lambda item: item[0].created))
    # Nothing in the listing depends on the message, and each new record is a block at its end.
    first, *later = map(escaped, listed.values() or [""])
    records, rest = (f"<{_RECORDS}>\n{first}", *later), f"</{_RECORDS}>\n\n{message}"
    request = Request(
        instructions=instructions(__file__, "judge.md"),
        prefix=records if is_all else (),
        prompt=rest if is_all else "\n\n".join([*records, rest]),
    )
    judgement = chain.ask(request, Judgement, deadline - time.monotonic(), meter)
    return _verdicts(judgement, listed), redact(judgement.restatement)[:_MESSAGE_CHARS]


def _name_terms(query: Query) -> set[str]:
    return set(
        Query(" ".join(name.written for name in query.names.values() if name.is_system)).terms
    )


def _listing(
    experiences: Iterable[Experience], space: Workspace
) -> tuple[dict[Experience, str], bool]:
    """Return as many entries as fit the budget, and whether that is all of them."""
    listed: dict[Experience, str] = {}
    tokens = 0
    for experience in experiences:
        entry = f"{experience.kind} {experience.id}\n{render(experience, _ENTRY_CHARS)}"
        tokens += estimate_tokens(entry)
        if tokens > space.settings.listing_tokens and listed:
            return listed, False
        listed[experience] = entry
    return listed, True


def _verdicts(judgement: Judgement, listed: Iterable[Experience]) -> list[Judged]:
    """Turn the model's rulings into verdicts, dropping ids that it made up or gave twice."""
    unjudged = {experience.id: experience for experience in listed}
    verdicts = []
    for at, ruling in enumerate(judgement.verdicts):
        if experience := unjudged.pop(ruling.id.strip().rpartition(" ")[2], None):
            is_barred = ruling.not_if_holds or ruling.preconditions_hold is False
            verdict = "reject" if is_barred else ruling.verdict
            mapping = {
                _line(pair.in_record, _ROLE_CHARS): _line(pair.in_message, _ROLE_CHARS)
                for pair in ruling.mapping[:_MOST_ROLES]
            }
            score = _ORDER[verdict] + 1 / (at + 2)
            why = _line(ruling.why, _WHY_CHARS)
            verdicts.append(
                Judged(
                    experience,
                    verdict,
                    why,
                    score,
                    verdict == "reject",
                    mapping=mapping,
                    is_checked=True,
                )
            )
    return sorted(verdicts, key=lambda judged: -judged.score)


def _line(text: str, size: int) -> str:
    return excerpt(redact(" ".join(text.split())), size)
