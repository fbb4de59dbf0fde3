"""The same words are the same lesson, in any store."""

from hardwon.records import content_id
from hardwon.text import words


def lesson_id(text: str) -> str:
    return content_id("lesson", words.normalize(text))
