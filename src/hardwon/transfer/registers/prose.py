"""Tell what a piece of a register is: a lesson, a lead-in, a reason, a picture or a link."""

import re

from hardwon.core.text.passages import sentences

# A longer heading states a lesson, and a shorter one names a topic.
_TOPIC_WORDS = 4
_LEAD_IN_CHARS = 300
_GENERIC = re.compile(
    r"(?i)(?:\W*(?:\w+\.mdc?|rules?|lessons?|learn\w+|guide\w*|notes?|log|memory|instructions|my"
    r"|conventions|project|team|our|agents?|claude|general|repository|index|tips|\w)\b)*\W*"
)
_INSTRUCTION = re.compile(
    r"(?im)\b(?:must|never|always|should|do not|don['’]t|ha(?:ve|s) to|needs? to|make sure|only)\b"
    r"|(?:^|[.!] )\W*(?:use|run|keep|prefer|avoid|write|put|add|call|set|ask|we use)\b"
)
_INTRODUCES = re.compile(r"(?i)\W*(?:this (?:file|doc|page|guide|register|log|list)|below|here )")
_POINTS_BELOW = re.compile(r"(?i)\b(?:following|these|below)\b")
_LABEL = re.compile(r"(\*\*|__)[^*_\n][^\n]{0,80}?\1:?(?:\s*\([^\n]{0,120}\))?:?")
_REASON = re.compile(r"(?i)\W{0,4}(?:why|reason|because|how to apply|fix|except(?:ion)?)\W{0,3}:")
_PICTURE = re.compile(
    r"(?ms)^\s*(```+|~~~+) ?(?:mermaid|plantuml|puml|dot|graphviz|d2)\b.*?^\s*\1"
    r"|^\s*(```+|~~~+)\w*\n(?:(?!\2)[^\n]*\n){0,3}?[^\n]*(?:[├└┌│╔]|[|+`]-- |\+---).*?^\s*\2"
    r"|^\s*(```+|~~~+)\w*\n(?:\s*[\w.-]+/\s*(?:#[^\n]*)?\n){2}.*?^\s*\3"
)
_DRAWN_LINE = re.compile(r"[\s│|]*[├└┌│╔].*|\s*[\w.-]+/\s*")
_LINK_LINE = re.compile(
    r"\s*(?:[-*+] |\d+[.)] )?(?:@[\w./~-]+\.\w+|(?:\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?\s*)+"
    r"|\**\[[^\]]+\]\([^)]*\)\**|\**\[[^\]]+\]\((?:#[^)]*|[^):]*\.mdc?)\)\**\s*[-–—:].*)\s*"
)


def is_statement(heading: str) -> bool:
    return sum(any(map(str.isalpha, word)) for word in heading.split()) > _TOPIC_WORDS


def is_generic(title: str) -> bool:
    """Whether a title says nothing of what the rules are about, like "Project rules"."""
    return _GENERIC.fullmatch(title[:200]) is not None


def is_an_instruction(text: str) -> bool:
    return _INSTRUCTION.search(text) is not None and not _INTRODUCES.match(text)


def is_a_reason(text: str) -> bool:
    """Whether a text explains the lesson above it, as "Why: …" does."""
    return _REASON.match(text) is not None


def is_a_lesson(text: str) -> bool:
    """Whether a text can be a lesson, and is not just a tree, a diagram, a link or an import."""
    lines = [line for line in _PICTURE.sub("", text).split("\n") if line.strip()]
    told = [x for x in lines if not _DRAWN_LINE.fullmatch(x) and not _LINK_LINE.fullmatch(x)]
    if len(told) == len([line for line in text.split("\n") if line.strip()]):
        return bool(told)
    return any(not x.rstrip("*_ ").endswith(":") or is_an_instruction(x) for x in told)


def split_lead_in(prose: str) -> tuple[str, str]:
    """Return the prose before a list, as what stands by itself and what leads in to each item."""
    above, _, last = prose.rpartition("\n\n")
    if _LABEL.fullmatch(last := last.strip()):
        return above, _unmarked(last)
    *earlier, final = sentences(" ".join(last.split()), _LEAD_IN_CHARS) or [""]
    is_lead_in = final.rstrip("*_ ").endswith(":") or _POINTS_BELOW.search(final)
    if not is_lead_in or last.startswith(("```", "~~~")):
        return prose, ""
    if len(last) <= _LEAD_IN_CHARS / 2:
        return above, _unmarked(last)
    return "\n\n".join(filter(None, (above, " ".join(earlier)))), _unmarked(final)


def _unmarked(text: str) -> str:
    return " ".join(re.sub(r"\*\*|^__|__(?=:|$)", "", text).split())
