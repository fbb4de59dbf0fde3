"""Cut an instruction file into the passages that are read, and noticed to change, one by one."""

from collections.abc import Iterator
from dataclasses import dataclass

from hardwon.core.ids import content_id
from hardwon.core.records import Entry, StatedRule, Statement
from hardwon.core.redact import redact
from hardwon.hook.quotes import comparable
from hardwon.hosts.instructions import without_comments
from hardwon.rules.instruction_files import InstructionFile
from hardwon.transfer.registers.document import LISTS, Document, span, with_front_matter
from hardwon.transfer.registers.markdown import read_markdown


@dataclass(frozen=True)
class Passage:
    """A paragraph, an item of a list, a row of a table or a block of code."""

    file: InstructionFile
    line: int
    text: str
    context: str
    """Its headings, and the words that lead in to its list."""
    paths: tuple[str, ...]

    @property
    def id(self) -> str:
        """It is the same wherever the passage moves to in its file."""
        return content_id(self.file.name, comparable(self.text), *self.paths)

    def statement(self, quote: str = "") -> Statement:
        line = self.line + self.text[: max(0, self.text.find(quote))].count("\n")
        return Statement(
            file=self.file.name,
            line=line,
            quote=quote or self.text,
            is_personal=self.file.is_personal,
        )


def passages_of(file: InstructionFile) -> list[Passage]:
    document = Document(file.path)
    globs = with_front_matter(Entry(text="", place=""), document.front).paths
    paths = globs or ((f"{file.folder}/**",) if file.folder else ())
    found = []
    for section in document.sections:
        headings = [one.heading for one in (*section.above, section) if one.heading]
        lead_in: list[str] = []
        if section.heading:
            found.append(
                Passage(file, section.line, section.heading, " > ".join(headings[:-1]), paths)
            )
        for block in section.blocks:
            if block.type in LISTS:
                parts = [(item, document.item_text(item)) for item in block.children]
            else:
                rows = [row for part in block.children for row in part.children]
                parts = [
                    (x, document.text(x)) for x in (rows if block.type == "table" else [block])
                ]
            context = " > ".join([*headings, *lead_in])
            texts = (
                (span(node)[0] + 1, redact(without_comments(text)).strip()) for node, text in parts
            )
            found += (
                Passage(file, at, text, context, paths)
                for at, text in texts
                if comparable(text).strip()
            )
            lead_in = [redact(parts[0][1][-200:])] if block.type == "paragraph" else []
    return found


def listed_rules(file: InstructionFile, passages: list[Passage]) -> Iterator[StatedRule]:
    """Yield a file's entries as they stand. With no model, no one can tell which are rules."""
    for entry in read_markdown(file.path):
        if not isinstance(entry, Entry) or not entry.text:
            continue
        line, words = int(entry.place.rpartition(" ")[2]), comparable(redact(entry.text))
        later = [passage for passage in passages if passage.line >= line]
        own = (passage for passage in later if comparable(passage.text) in words)
        if passage := max(own, key=lambda one: len(one.text), default=next(iter(later), None)):
            yield StatedRule(
                text="\n".join(map(str.rstrip, entry.text.split("\n"))),
                stated=passage.statement(),
                cue=entry.cue,
                paths=passage.paths,
                is_retired=entry.is_retired,
            )
