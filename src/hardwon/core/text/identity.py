"""A lesson's id comes from its first words, so the same words are one lesson in any store."""

import json
import re
from collections.abc import Iterable, Sequence

from hardwon.core.ids import content_id
from hardwon.core.records import Content, Lesson, Proposes
from hardwon.core.text import words
from hardwon.core.text.passages import sentences


def lesson_id(text: str) -> str:
    return content_id("lesson", words.normalize(text))


def plain_form(text: str) -> str:
    """Drop what two equal texts may differ in: spacing, closing punctuation, a first capital."""
    spaced = " ".join(text.split())
    # A dot after a space or a dot is part of a command, as in `git add .`.
    closed = re.sub(r"(?<=[^\s.])[.!;,。！]$|!+$", "", spaced)
    return closed[:1].lower() + closed[1:]


def exact_id(text: str) -> str:
    """Return a lesson id that depends on case, for texts that differ as -d and -D do."""
    return content_id("lesson", "exact", *text.split())


def wording_id(text: str) -> str:
    """Return the same id for texts that are equal, whichever lesson has them."""
    return content_id("wording", plain_form(text))


def aliases_of(texts: Iterable[str], replaces: Iterable[str]) -> list[str]:
    """Return all but its own id by which a lesson is found: its wordings, and what it replaced."""
    return list({*map(wording_id, texts), *replaces})


def proposal_id(id: str, proposes: Proposes, content: Content, others: Sequence[str] = ()) -> str:
    """Return the id of a proposed change to a lesson, so that it is proposed only once."""
    return content_id("proposal", id, proposes, json.dumps(content, default=vars), *others)


def marker_of(lesson: Lesson) -> str:
    """Return what marks a lesson in a synced file. With other words, it has another marker."""
    is_as_it_began = lesson.text == lesson.wordings[0]
    return lesson.id if is_as_it_began else f"{lesson.id}.{wording_id(lesson.text)[:6]}"


def quote_ids(quote: str) -> list[str]:
    """Return an id for each sentence of a quote.

    Their tombstones stop a rule being learned again.
    """
    return [content_id("quote", *words.atoms(sentence)) for sentence in sentences(quote)]


def ids_of_quotes(lesson: Lesson) -> set[str]:
    return {id for saying in lesson.sayings for id in quote_ids(saying.quote)}
