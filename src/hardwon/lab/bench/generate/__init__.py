"""Write seeded families of local regularities, with invented names and computed answers."""

import itertools
import random
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice
from pathlib import Path

from hardwon.lab.bench.generate import (
    conventions,
    facts,
    filters,
    house_rules,
    labels,
    readings,
    typed,
)
from hardwon.lab.bench.generate.drafts import Structure
from hardwon.lab.bench.invented import Names
from hardwon.lab.bench.suite import Family, Suite

_QUIRKS: tuple[Structure, ...] = (
    readings.offset_probe,
    labels.swapped_status,
    filters.exempt_prefix,
    readings.offset_clock,
    readings.invoice_rebate,
    labels.missing_value_code,
    readings.counted_in_packs,
    labels.first_number,
    filters.dropped_character,
    labels.swapped_columns,
)
# A house rule holds for any system, so a second of its kind would contradict the first.
_HOUSE_RULES: tuple[Structure, ...] = (house_rules.spares, house_rules.early_return)
_EASY: tuple[Structure, ...] = (facts.port, facts.code_word, facts.room, facts.colour)
_CONVENTIONS: tuple[Structure, ...] = (
    conventions.branch_prefix,
    conventions.commit_suffix,
    conventions.package_tool,
    conventions.variable_prefix,
    conventions.test_file_names,
    conventions.table_suffix,
)
# On the hard level, one family in three is a convention, and one fact in three is later corrected.
_EVERY = 3


def generate(seed: int, count: int, level: str) -> Suite:
    chance = random.Random(f"{level} {seed}")
    names = Names(chance)
    unrelated = Path(__file__).with_name("unrelated.txt").read_text(encoding="utf-8").splitlines()
    normal = chain(_QUIRKS[:6], _HOUSE_RULES, _QUIRKS[6:], cycle(_QUIRKS))
    if level == "hard":
        families = list(islice(_hard(chance, names, normal, unrelated), count))
    else:
        structures = enumerate(islice(cycle(_EASY) if level == "easy" else normal, count), 1)
        families = [make(chance, names.invent()).family(f"G{n}") for n, make in structures]
    return Suite(format=1, name=f"{level}-{seed}", families=families, unrelated=unrelated)


def _hard(
    chance: random.Random, names: Names, facts: Iterator[Structure], requests: Sequence[str]
) -> Iterator[Family]:
    rules = list(_CONVENTIONS)
    styles = cycle(chance.sample(typed.STYLES, len(typed.STYLES)))
    is_corrected = cycle(chance.sample([True, *[False] * (_EVERY - 1)], _EVERY))
    for number in itertools.count(1):
        name = names.invent()
        if rules and number % _EVERY == 0:
            draft = rules.pop(0)(chance, name)
            conversations = [typed.as_written(chance, draft)]
        else:
            make = next(facts)
            draft, newer = make(chance, name), make(chance, name)
            conversations = [next(styles)(chance, draft)]
            if next(is_corrected) and newer.lesson != draft.lesson:
                draft = newer
                conversations.append(typed.correction(chance, draft))
        turns = typed.among_other_talk(chance, conversations, requests)
        yield draft.family(f"G{number}").model_copy(update={"turns": turns})
