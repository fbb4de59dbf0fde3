"""Have a model write the rules and guards in some passages, and hold it to their words."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from pydantic import BaseModel

from hardwon.core.errors import BatchPendingError
from hardwon.core.limits import LESSON_CHARS
from hardwon.core.records import Guard, Lesson, Progress, StatedRule
from hardwon.core.text.fence import fence
from hardwon.core.text.passages import excerpt
from hardwon.guards.needs import REREAD
from hardwon.models.chain import Chain, Meter
from hardwon.models.request import Request
from hardwon.rules.distill.checks import RefusedError, grounded, whole_sentences
from hardwon.rules.distill.guard_checks import guard_in
from hardwon.rules.distill.project import Project
from hardwon.rules.distill.request import GuardProposal, with_guard_terms
from hardwon.rules.instruction_files import text_of
from hardwon.transfer.instructions.passages import Passage

# A model attends to each line of this much, and its answer fits in the default output.
_PART_CHARS, _PASSAGE_CHARS = 16_000, 1500


class FoundRule(GuardProposal):
    passage: int
    words: str
    text: str = ""
    rewords: int | None = None


class Answer(BaseModel):
    rules: list[FoundRule]


@dataclass
class Reading:
    """What has been made of some files. Nothing of it is stored yet."""

    rules: list[StatedRule] = field(default_factory=list)
    distilled: list[Passage] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    meter: Meter = field(default_factory=Meter)


def parts_of(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    """Split passages into those of one call each. A call has one file's."""
    part: list[Passage] = []
    size = 0
    for passage in passages:
        size += (own := min(len(passage.text), _PASSAGE_CHARS) + 40)
        if part and (size > _PART_CHARS or passage.file != part[0].file):
            yield part
            part, size = [], own
        part.append(passage)
    yield from [part] if part else ()


@dataclass(frozen=True)
class Distiller:
    chain: Chain
    timeout: float
    project: Project
    lost: Sequence[Lesson]
    """The rules whose words have left their files."""

    def read(self, passages: Sequence[Passage], reading: Reading, progress: Progress) -> None:
        """Add to a reading. Every part is asked, even if some wait on a batch."""
        parts, pending = list(parts_of(passages)), None
        for done, part in enumerate(parts, 1):
            try:
                self._read_part(part, reading)
            except BatchPendingError as error:
                pending = error
            progress("Distilling", done, len(parts))
        if pending:
            raise pending

    def _read_part(self, part: Sequence[Passage], reading: Reading) -> None:
        file = part[0].file
        lost = [x for x in self.lost if x.stated and x.stated.file == file.name]
        answer = self.chain.ask(self._request(part, lost), Answer, self.timeout, reading.meter)
        given = text_of(file)
        for found in answer.rules:
            about = f"{file.name}: {(found.text or found.words)[:80]}"
            try:
                reading.rules.append(rule := _checked(found, part, lost, given))
                about = f"{about}: its guard"
                reading.rules[-1] = replace(rule, guard=self._guard(found, rule, given))
            except RefusedError as error:
                reading.notes.append(f"Refused: {about}: {error}.")
        reading.distilled += part

    def _guard(self, found: FoundRule, rule: StatedRule, given: str) -> Guard | None:
        """A mere reminder would repeat the file to a host that has it."""
        proposed = found.model_copy(update={"remind_on": []})
        if not (guard := guard_in(proposed, given, rule.stated.quote, self.project)):
            return None
        if REREAD in guard.needs:
            raise RefusedError("only a rule that had to be repeated is reread")
        return Guard(guard.triggers, "stop", guard.conditions, guard.needs, guard.agents_only)

    def _request(self, part: Sequence[Passage], lost: Sequence[Lesson]) -> Request:
        scope = f", whose rules are for {', '.join(part[0].paths)}" if part[0].paths else ""
        lines, context = [f"The file is {part[0].file.name}{scope}."], ""
        for number, passage in enumerate(part, 1):
            under = {"under": passage.context} if passage.context != context else {}
            fields = {"passage": number, **under, "text": passage.text[:_PASSAGE_CHARS]}
            lines.append(json.dumps(fields, ensure_ascii=False, separators=(",", ":")))
            context = passage.context
        earlier = "\n".join(f"{number}. {x.text[:200]}" for number, x in enumerate(lost, 1))
        return Request(
            instructions=with_guard_terms(__file__, "distilling.md"),
            prefix=(self.project.for_a_prompt(),),
            prompt="\n".join(
                [
                    *[fence("hardwon-lost", earlier)] * bool(lost),
                    fence("hardwon-file", "\n".join(lines)),
                ]
            ),
        )


def _checked(
    found: FoundRule, part: Sequence[Passage], lost: Sequence[Lesson], given: str
) -> StatedRule:
    passage = part[found.passage - 1] if 1 <= found.passage <= len(part) else None
    if not passage or not (quote := whole_sentences(found.words, passage.text, is_wrapped=True)):
        raise RefusedError("it quotes nothing in its passage")
    earlier = lost[found.rewords - 1 : found.rewords] if found.rewords else ()
    return StatedRule(
        text=grounded(found.text or excerpt(" ".join(quote.split()), LESSON_CHARS), given, quote),
        stated=passage.statement(quote),
        paths=passage.paths,
        continues=next((lesson.id for lesson in earlier), None),
    )
