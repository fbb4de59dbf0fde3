"""Cut long text into sentences and passages, and pick those that bear on a message."""

import re
from collections.abc import Set

from hardwon.core.text import words

GAP = " […] "
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)\s+|(?<=[。！？])|\n")


def sentences(text: str, longest: int = 300) -> list[str]:
    """Split a text into sentences and lines, cutting any over `longest` at a space."""
    piece = re.compile(rf"\S.{{0,{longest - 1}}}(?!\S)|\S{{1,{longest}}}")
    return [p.strip() for sentence in _SENTENCE_END.split(text) for p in piece.findall(sentence)]


def passages(text: str, size: int, most: int) -> list[str]:
    """Group sentences into passages of `size` characters: the first and last, if too many."""
    groups: list[str] = []
    for sentence in sentences(text):
        if groups and len(groups[-1]) + len(sentence) < size:
            groups[-1] += f" {sentence}"
        else:
            groups.append(sentence)
    return groups if len(groups) <= most else groups[: most - most // 2] + groups[-(most // 2) :]


def excerpt(text: str, size: int, wanted: Set[str] = frozenset()) -> str:
    """Shorten a text to `size`, keeping the sentences richest in `wanted` terms, in order."""
    if len(text) <= size:
        return text
    pieces = sentences(text, longest=max(1, min(300, size - 2 * len(GAP))))

    def worth(at: int) -> float:
        shared = sum(map(words.rarity, wanted & set(words.terms(pieces[at])))) if wanted else 0
        has_value = any(char.isdigit() for char in pieces[at])
        return shared + 0.2 * has_value + 0.5 * (at == 0) + 0.3 * (at == len(pieces) - 1)

    kept: dict[str, int] = {}
    room = size - len(GAP)
    for at in sorted(range(len(pieces)), key=worth, reverse=True):
        if pieces[at] not in kept and len(pieces[at]) + len(GAP) <= room:
            kept[pieces[at]] = at
            room -= len(pieces[at]) + len(GAP)
    joined, last = "", -1
    for at in sorted(kept.values()):
        joined += (" " if at == last + 1 else GAP) + pieces[at]
        last = at
    return (joined + ("" if last == len(pieces) - 1 else GAP)).strip()
