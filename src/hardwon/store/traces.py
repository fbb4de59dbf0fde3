"""Find where a forgotten experience's text may have been copied to."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import get_args

from hardwon.core.choices import Status
from hardwon.core.records import Episode, Experience, Lesson, Turn
from hardwon.core.runs import ANSWER_FILE, INDEX_FILE, Reflection
from hardwon.core.text import words
from hardwon.core.text.facts import statement_of
from hardwon.core.text.identity import plain_form
from hardwon.guards.call import Call
from hardwon.guards.matching import matches
from hardwon.store.events import LedgerRow
from hardwon.store.find import find_similar
from hardwon.store.workspace import Workspace

# A shorter text, such as "yes", is in other messages by chance.
_QUOTE_CHARS = 12
_MOST_COMPARED = 50


class Traces:
    """Recognises what may quote the experiences: by id, by conversation or by their text."""

    def __init__(
        self,
        doomed: Sequence[Experience],
        person: str | None = None,
        conversations: Iterable[str | None] = (),
    ) -> None:
        """Note what identifies the experiences to forget.

        All of a `person`'s own rows count too.
        """
        self.ids = {experience.id for experience in doomed}
        self._conversations = {
            *conversations,
            *(e.conversation for e in doomed if isinstance(e, Episode)),
        }
        self._person = person
        self._doomed = doomed
        self._built_on = {id for e in doomed if isinstance(e, Lesson) for id in e.episodes}
        given = () if person else (item for e in doomed for item in e.specifics)
        self._values = {item for item in given if len(item) > 3 and re.search(r"\d", item)}
        quotes = (s.quote for e in doomed if isinstance(e, Lesson) for s in e.sayings)
        wordings = (text for e in doomed if isinstance(e, Lesson) for text in e.wordings[:-1])
        parts = () if person else (*(part for e in doomed for part in e.parts), *quotes, *wordings)
        self._parts = [words.normalize(part) for part in parts if part.strip()]

    def left_of(self, row: LedgerRow) -> Mapping[str, object]:
        """Return the text that a ledger row may keep.

        A lookup that only weighed one keeps its message.
        """
        texts = [text for text in row.text.values() if isinstance(text, str)]
        is_beside_it = row.conversation in self._conversations and any(
            map(self._has_a_value, texts)
        )
        is_about_it = self.was_shown(row) or is_beside_it or any(map(self._quotes, texts))
        if row.person == self._person or is_about_it:
            return {}
        if not isinstance(reasons := row.text.get("why"), dict):
            return row.text
        return {**row.text, "why": {id: why for id, why in reasons.items() if id not in self.ids}}

    def was_shown(self, row: LedgerRow) -> bool:
        """Whether a ledger row showed a forgotten experience, or is otherwise about one."""
        details = {key: value for key, value in row.details.items() if key != "candidates"}
        return not self.ids.isdisjoint(re.findall(r"[\w-]+", json.dumps(details)))

    def in_turn(self, conversation: str, turn: Turn) -> bool:
        said = (turn.task, turn.answer or "")
        holds_it = any(self._quotes(text) or self._has_a_value(text) for text in said)
        return conversation in self._conversations or holds_it

    def is_copied_in(self, other: Experience) -> bool:
        """Whether another experience quotes a forgotten one, or either is built on the other."""
        if self._person:
            return False
        if other.id in self._built_on or any(map(self._quotes, other.parts[-1:])):
            return True
        return isinstance(other, Lesson) and not self.ids.isdisjoint(other.episodes)

    def equals(self, space: Workspace) -> set[str]:
        """Return the ids of the experiences that state what a forgotten one does."""
        if self._person:
            return set()
        return {
            other.id
            for one, status in product(self._doomed, get_args(Status))
            for other in find_similar(space, one, _MOST_COMPARED, status)
            if plain_form(statement_of(one)) == plain_form(statement_of(other))
        }

    def in_message(self, conversation: str, text: str) -> bool:
        """Whether a kept message must go.

        The conversation's other messages may still hold rules.
        """
        is_theirs = self._person is not None and conversation in self._conversations
        return is_theirs or self._quotes(text) or self._has_a_value(text)

    def in_call(self, context: str, command: str) -> bool:
        """Whether a kept call must go.

        A fix is forgotten with its calls, or it would be learned again.
        """
        is_theirs = self._person is not None and context.partition("/")[0] in self._conversations
        fixes = (e.fix for e in self._doomed if isinstance(e, Lesson) and e.fix)
        is_its_mistake = any(matches(fix.mistake, Call(command=command)) for fix in fixes)
        return is_theirs or is_its_mistake or self._has_a_value(command)

    def _has_a_value(self, text: str) -> bool:
        return any(value in text for value in self._values)

    def _quotes(self, text: str) -> bool:
        # The ledger keeps only the start of a long message.
        text = words.normalize(text)
        pairs = (sorted((part[:100], text), key=len) for part in self._parts)
        return any(
            short == long or (len(short) >= _QUOTE_CHARS and short in long) for short, long in pairs
        ) or any(len(text) >= _QUOTE_CHARS and text[:100] in part for part in self._parts)


def without_lessons(reflection: Reflection, ids: Sequence[str]) -> Reflection:
    """Return a reflection without these lessons' index lines, or the answer that proposed one."""
    files = dict(reflection.files)
    if index := files.get(INDEX_FILE):
        lines = index.split("\n")
        files[INDEX_FILE] = "\n".join(x for x in lines if not any(id in x for id in ids))
    if reflection.lesson in ids:
        files[ANSWER_FILE] = json.dumps({"forgotten": reflection.lesson}) + "\n"
        return replace(reflection, files=files, lesson=None)
    return replace(reflection, files=files)
