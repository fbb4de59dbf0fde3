"""Find where a forgotten experience's text may have been copied to."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from hardwon.attempts import ANSWER_FILE, INDEX_FILE, Reflection
from hardwon.records import Episode, Experience, LedgerRow, Lesson, Turn
from hardwon.text import words

# A shorter text, such as "yes", is in other messages by chance.
_QUOTE_CHARS = 12


class Traces:
    """Recognises what may quote the experiences: by id, by conversation or by their text."""

    def __init__(
        self,
        doomed: Sequence[Experience],
        person: str | None = None,
        conversations: Iterable[str | None] = (),
    ) -> None:
        """All of a `person`'s own rows count, which is surer than looking for each text."""
        self._ids = {experience.id for experience in doomed}
        self._conversations = {
            *conversations,
            *(e.conversation for e in doomed if isinstance(e, Episode)),
        }
        self._person = person
        quotes = (s.quote for e in doomed if isinstance(e, Lesson) for s in e.sayings)
        parts = () if person else (*(part for e in doomed for part in e.parts), *quotes)
        self._parts = [words.normalize(part) for part in parts if part.strip()]

    def in_row(self, row: LedgerRow) -> bool:
        return (
            row.person == self._person
            or not self._ids.isdisjoint(re.findall(r"[\w-]+", json.dumps([row.details, row.text])))
            or row.conversation in self._conversations
            or any(self._quotes(text) for text in row.text.values() if isinstance(text, str))
        )

    def in_turn(self, conversation: str, turn: Turn) -> bool:
        said = (turn.task, turn.answer or "")
        return conversation in self._conversations or any(map(self._quotes, said))

    def in_message(self, conversation: str, text: str) -> bool:
        """A conversation's other messages may still hold rules, and stay."""
        is_theirs = self._person is not None and conversation in self._conversations
        return is_theirs or self._quotes(text)

    def _quotes(self, text: str) -> bool:
        # The ledger keeps only the start of a long message.
        text = words.normalize(text)
        pairs = (sorted((part[:100], text), key=len) for part in self._parts)
        return any(
            short == long or (len(short) >= _QUOTE_CHARS and short in long) for short, long in pairs
        ) or any(len(text) >= _QUOTE_CHARS and text[:100] in part for part in self._parts)


def without_lessons(reflection: Reflection, ids: Sequence[str]) -> Reflection:
    """Without these lessons' lines in its index, and without the answer that proposed one."""
    files = dict(reflection.files)
    if index := files.get(INDEX_FILE):
        lines = index.split("\n")
        files[INDEX_FILE] = "\n".join(x for x in lines if not any(id in x for id in ids))
    if reflection.lesson in ids:
        files[ANSWER_FILE] = json.dumps({"forgotten": reflection.lesson}) + "\n"
        return replace(reflection, files=files, lesson=None)
    return replace(reflection, files=files)
