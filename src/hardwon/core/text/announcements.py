"""The ways in which a user announces a rule. With no model, nothing else is taken for one."""

import re

_LEAD = (
    r"(?:(?:no+|nope|ok(?:ay)?|yes|oh|and|but|also|so|please|pls|btw|again|(?:that'?s )?wrong)"
    r"\b[\s,.!:-]*)*"
)
# A bare verb, which makes an order of it. "Always fails" and "never saw that" only report.
_ORDER = (
    r"(?!(?:mind|got|seen|saw|had|been|knew|thought|heard|said|the|an?|on|in|at|with|to|of|been)\b)"
    r"(?![a-z]+(?:[^e]ed|[^su]s|[a-z]{2}ing)\b)[a-z]+\b"
)
_HENCEFORTH = r"(?:from (?:now|here) on|going forward|moving forward|in (?:the )?future)"
_ANNOUNCEMENT = (
    rf"(?:(?:you|we) (?:should|must) )?(?:always|never|(?:don'?t|do not) ever)(?: ever)? {_ORDER}"
    rf"|{_HENCEFORTH}\b[\s,:-]+(?!.*\b(?:might|may|will|could|would|maybe)\b|.*'(?:ll|d)\b)\S"
    rf"|(?:use|don'?t|do not|no) .+ {_HENCEFORTH}\W*$"
    r"|remember(?: to|,? (?:always|never|we))\b"
    r"|(?:we (?:only |always )?use|this (?:project|repo) uses) "
    r"\S+(?: \S+){0,4}?,? (?:and )?(?:not|never|instead of) \S"
    r"|stop [a-z]+ing (?!(?:it|that|this|them|these|those|the|to|at|for|on|and|so|now)\b)\S"
)
_REMEMBER = (
    r"(?is)(?:(?:please|and|also|ok|okay|oh),? ){0,2}(?:always )?"
    r"(?:(?:remember(?: this| that)?(?: for (?:next time|the future|later))?|note to self"
    r"|for future reference|for next time|keep in mind"
    r"|merke(?: dir)?|recuerda|记住)\s*(?:[:：]|[-–—] )"
    r"|remember that (?=\w.{0,400}\b(?:is|are|has|have|uses?|needs?|must|should|always|never)\b)"
    r"|remember, (?=we|our|always|never))\s*(?P<lesson>\S.*)"
)


def announced(sentence: str) -> str | None:
    """Return the rule that a sentence announces, without an opening such as "ok so"."""
    lead = re.match(_LEAD, sentence, re.IGNORECASE)
    rule = " ".join(sentence[lead.end() if lead else 0 :].split())
    is_announced = re.match(_ANNOUNCEMENT, rule.lower().replace("’", "'"))
    return rule if is_announced and not rule.rstrip("!").endswith(("?", ":")) else None


def to_remember(message: str) -> str | None:
    """Return the text of a message that is an outright "remember: …"."""
    found = re.match(_REMEMBER, message)
    if not found or (message.endswith("?") and ":" not in message[: found.start("lesson")]):
        return None
    return found["lesson"].strip()


def may_announce(message: str) -> bool:
    """Whether any sentence of a message has the form of an announcement, even in pasted text."""
    sentences = (sentence.strip() for sentence in re.split(r"(?<=[.!?])\s|\n", message))
    return bool(to_remember(message)) or any(map(announced, sentences))
