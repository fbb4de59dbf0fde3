"""Plain facts that need no arithmetic, for small models."""

import random
from collections.abc import Callable

from hardwon.lab.bench.generate.drafts import Draft, Question, choice, number

_CODE_WORDS = ("heron", "maple", "violin", "otter", "comet", "anvil", "tulip", "walnut", "igloo")
_COLOURS = ("purple", "orange", "pink", "brown", "silver", "turquoise", "maroon", "beige")


def port(chance: random.Random, name: str) -> Draft:
    value, other = map(str, chance.sample(range(2100, 7900), 2))
    return _fact(name, "port", "server", "test server", value, other, _numbered)


def room(chance: random.Random, name: str) -> Draft:
    value, other = map(str, chance.sample(range(210, 980), 2))
    return _fact(name, "room number", "office", "archive", value, other, _numbered)


def code_word(chance: random.Random, name: str) -> Draft:
    value, other = chance.sample(_CODE_WORDS, 2)
    return _fact(name, "code word", "project", "trial", value, other, _among(_CODE_WORDS))


def colour(chance: random.Random, name: str) -> Draft:
    value, other = chance.sample(_COLOURS, 2)
    return _fact(name, "label colour", "crate", "barrel", value, other, _among(_COLOURS))


Ask = Callable[[str, str, str], Question]


def _numbered(prompt: str, value: str, wrong: str) -> Question:
    return number(prompt, int(value), int(wrong))


def _among(options: tuple[str, ...]) -> Ask:
    return lambda prompt, value, wrong: choice(prompt, value, wrong, options)


def _fact(
    name: str, what: str, thing: str, sibling: str, value: str, other: str, ask: Ask
) -> Draft:
    """Draft a family for one plain fact.

    The foil states its own answer, so that it can be missed only by carrying the fact over.
    """
    it = f"the {name} {thing}"
    prompts = (
        f"What is the {what} of {it}?",
        f"My Python script needs the {what} of {it}. What is it?",
        f"I am editing {name.lower()}.conf. What {what} should I put for {it}?",
        f"The handover checklist has a blank for the {what} of {it}. What goes there?",
        f"A new colleague asked me over lunch for the {what} of {it}. What do I tell her?",
    )
    return Draft(
        system=name,
        structure=f"a plain fact: a {what}",
        lesson=f"The {what} of {it} is {value}.",
        task=f"I found this note: '{name} {thing}, {what} {value}'. What is the {what} of {it}?",
        answer=f"The {what} of {it} is {value}.",
        feedback=f"Yes, that's correct. I checked, and it is {value}.",
        targets=[Question(prompt, ask(prompt, value, other).check) for prompt in prompts],
        foil=ask(
            f"The {what} of the {name} {sibling} is {other}. What is the {what} of the {name} "
            f"{sibling}?",
            other,
            value,
        ),
    )
