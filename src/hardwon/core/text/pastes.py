"""Tell what the operator typed from what they pasted: code blocks, logs and quoted pages."""

import re

_MACHINE_LINE = re.compile(
    r"\s*(?:\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d|\[?\d\d:\d\d:\d\d|[A-Z][a-z]{2} +\d+ \d\d:\d\d"
    r"|\[[A-Za-z][\w:. -]{1,30}\]|(?:---\s)?(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL|FAIL(?:ED|URE)?"
    r"|PASS(?:ED)?|BUILD \w+)(?:[:\]]| +\S*[/.:]| {2})|Traceback \(|File \"|at \S+[(:]|at \S+ \("
    r"|[\w.]{0,80}(?:Error|Exception)\b:|(?:error|warning|fatal|panic)(?:\[\w+\])?: "
    r"|npm (?:ERR|WARN|error)"
    r"|[$>#] \S|[{}\]]|\[[{\"]|\"\w+\":|[=_*-]{3}|[\w./-]{1,200}:\d+[:)]|E {3}|Tests?: +\d|[✓✗✕●×] "
    r"|\d+ (?:passed|failed)(?:, \d+ \w+)* in \d|make(?:\[\d+\])?: )|(?: {4}|\t)\S"
)
# A line such as "here is what their page says:", after which all is someone else's.
_INTRODUCES_A_PASTE = re.compile(
    r"\b(?:here(?:'s| is| are)|this is|from|pasted?|pasting|cop(?:y|ied)|got|found|read"
    r"|summari[sz]e)\b[^\n]{0,60}\b(?:page|site|docs?|documentation|readme|e?mail|article|post"
    r"|log|output|issue|ticket|comments?|feedback|review|thread|https?://\S+)\b[^\n]{0,40}:[ \t]*\n"
    r"|\b(?:it|page|site|docs?|readme|log|bot|reviewer) (?:says?|said|wrote|reads):",
    re.IGNORECASE,
)
# Hardly anyone types more than this, so the middle of a longer message came from elsewhere.
_TYPED_CHARS = 1500


def typed(message: str) -> str:
    """Return `message` without its code blocks, logs and tracebacks."""
    lines = "\n".join(message.split("```")[::2]).split("\n")
    lines = [line for line in lines if line.strip()]
    pasted = [at for at, line in enumerate(lines) if _MACHINE_LINE.match(line)]
    if pasted:  # a paste runs from its first telltale line to its last
        del lines[pasted[0] : pasted[-1] + 1]
    return "\n".join(lines).strip()


def surely_typed(message: str) -> str:
    """Return what was typed, as `typed` does, but also without prose that may be someone else's."""
    if introduction := _INTRODUCES_A_PASTE.search(message, 0, 4 * _TYPED_CHARS):
        message = message[: introduction.end()]
    text = typed(message)
    if len(text) <= _TYPED_CHARS:
        return text
    first, last = text.partition("\n")[0], text.rpartition("\n")[2]
    return "\n".join(line for line in (first, last) if len(line) <= _TYPED_CHARS / 2)
