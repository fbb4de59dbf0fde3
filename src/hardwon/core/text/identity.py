"""The same words are the same lesson, in any store."""

import re

from hardwon.core.ids import content_id
from hardwon.core.records import Lesson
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


def quote_ids(quote: str) -> list[str]:
    """Return an id for each sentence of a quote.

    Their tombstones stop a rule being learned again.
    """
    return [content_id("quote", *words.atoms(sentence)) for sentence in sentences(quote)]


def ids_of_quotes(lesson: Lesson) -> set[str]:
    return {id for saying in lesson.sayings for id in quote_ids(saying.quote)}
