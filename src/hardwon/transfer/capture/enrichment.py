"""Have a model write the abstraction and conditions of experiences that lack them."""

import time
from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel, Field

from hardwon.core.errors import BatchPendingError, ModelError
from hardwon.core.records import Experience, Progress, Structure, no_progress
from hardwon.core.redact import redact
from hardwon.core.results import Enriched
from hardwon.core.text.fence import fence
from hardwon.core.text.names import Form, find_names, numbers
from hardwon.core.text.passages import excerpt
from hardwon.core.text.render import render
from hardwon.core.text.words import spellings
from hardwon.models.request import Request, instructions
from hardwon.store.workspace import Workspace

_RECORD_CHARS = 12_000
_LONGEST_LINE = 500
_MOST_CONDITIONS = 6
# After this many failures in a row the model is down, and the rest can wait.
_GIVE_UP_AFTER = 5


class Description(BaseModel):
    abstraction: str = Field(min_length=1)
    preconditions: list[str]
    not_if: list[str]
    specifics: list[str]


def enrich(
    space: Workspace,
    experiences: Sequence[Experience],
    progress: Progress = no_progress,
    deadline: float = float("inf"),
) -> Enriched:
    """Have the model describe each experience.

    Each result is stored as it comes, so that a second run does only what is left.
    """
    enriched, in_a_row = 0, 0
    failed: dict[str, str] = {}
    pending = None
    for done, experience in enumerate(experiences, 1):
        timeout = min(space.settings.model_timeout, deadline - time.monotonic())
        if timeout <= 0 or in_a_row == _GIVE_UP_AFTER:
            failed[experience.id] = "not tried, after the failures before it"
            continue
        try:
            _enrich_one(space, experience, timeout)
            enriched, in_a_row = enriched + 1, 0
        except BatchPendingError as error:
            pending = error
        except ModelError as error:
            failed[experience.id] = str(error)
            in_a_row += 1
            space.store.jobs.attempted(experience)
            space.log_fault("enrich", str(error), experience=experience.id)
        progress("Enriching", done, len(experiences))
    if pending:
        raise pending
    return Enriched(enriched, failed)


def _enrich_one(space: Workspace, experience: Experience, timeout: float) -> None:
    record = render(replace(experience, structure=None), _RECORD_CHARS)
    request = Request(
        instructions=instructions(__file__, "enrich.md"),
        prompt=fence(f"hardwon-{experience.kind}", record),
    )
    with space.metered("enrich", experience=experience.id) as meter:
        described = space.models.chain("capture").ask(request, Description, timeout, meter)
    with space.transaction():
        # It may have been edited or forgotten while the model wrote.
        current = space.store.experiences.get(experience.namespace, experience.id)
        if current and current.parts == experience.parts:
            space.store.experiences.update(grounded(current, described))
            space.store.jobs.done(current)


def grounded(experience: Experience, described: Description) -> Experience:
    """Return the experience with the description, less any name or value that the model made up."""
    source = "\n".join(experience.parts)
    known = spellings(source)

    def unnamed(line: str) -> str:
        for name in find_names(line):
            if name.form is Form.COINED and name.key not in known:
                line = line.replace(name.written, "something")
        return excerpt(redact(line.strip()), _LONGEST_LINE)

    def is_grounded(line: str) -> bool:
        names = {name.key for name in find_names(line) if name.form >= Form.PROPER}
        return bool(line.strip()) and names <= known and numbers(line) <= numbers(source)

    def conditions(lines: list[str]) -> tuple[str, ...]:
        return tuple(map(unnamed, filter(is_grounded, lines)))[:_MOST_CONDITIONS]

    given = (item for item in described.specifics if item.strip() and item in source)
    structure = Structure(
        unnamed(described.abstraction),
        conditions(described.preconditions),
        conditions(described.not_if),
    )
    specifics = tuple(dict.fromkeys([*experience.specifics, *given]))
    return replace(experience, structure=structure, specifics=specifics)
