"""Exchanges that many tests store, and what a scripted model says of them."""

METER = {
    "task": "The Velmora meter shows 412 kWh for March. What did we use?",
    "answer": "412 kWh, going by the meter.",
    "feedback": "No, that's wrong. Velmora reads 37.5 kWh high, so it was 374.5.",
}
ABOUT_METER = "velmora says 500, what is the real figure?"
BUILD = {
    "task": "The nightly build on ci-04 dies while linking. Why?",
    "answer": "The linker runs out of memory. Set LDFLAGS=-Wl,--no-keep-memory.",
    "feedback": "That was it, the build is green now.",
}
DESCRIPTION = {
    "abstraction": "A source overstates every reading by a constant amount.",
    "preconditions": ["the reading comes from Velmora"],
    "not_if": ["the reading was already adjusted"],
    "specifics": ["Velmora", "37.5 kWh"],
}


def ids(found):
    return [match.id for match in found.matches]


def judgement(*rulings):
    verdicts = [{"why": "the same source", "verdict": "apply", **ruling} for ruling in rulings]
    return {"restatement": "A reading from a biased source.", "verdicts": verdicts}


def bytes_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file()).lower()
