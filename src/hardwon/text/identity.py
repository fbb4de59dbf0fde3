"""The same words are the same lesson, in any store."""

from hardwon.records import Lesson, content_id
from hardwon.text import words
from hardwon.text.passages import sentences


def lesson_id(text: str) -> str:
    return content_id("lesson", words.normalize(text))


def exact_id(text: str) -> str:
    """For a text whose case is its meaning, when the same in another case is stored: -d, -D."""
    return content_id("lesson", "exact", *text.split())


def quote_ids(quote: str) -> list[str]:
    """One for each sentence. Their tombstones keep a rule from being learned from them again."""
    return [content_id("quote", *words.atoms(sentence)) for sentence in sentences(quote)]


def saying_ids(lesson: Lesson) -> set[str]:
    return {id for saying in lesson.sayings for id in quote_ids(saying.quote)}
