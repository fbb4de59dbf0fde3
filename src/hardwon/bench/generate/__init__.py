"""Write seeded families of local regularities, with invented names and computed answers."""

import random
from itertools import chain, cycle, islice
from pathlib import Path

from hardwon.bench.generate import facts, filters, house_rules, labels, readings
from hardwon.bench.generate.drafts import Structure
from hardwon.bench.invented import Names
from hardwon.bench.suite import Suite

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


def generate(seed: int, count: int, level: str) -> Suite:
    chance = random.Random(f"{level} {seed}")
    names = Names(chance)
    normal = chain(_QUIRKS[:6], _HOUSE_RULES, _QUIRKS[6:], cycle(_QUIRKS))
    structures = islice(cycle(_EASY) if level == "easy" else normal, count)
    families = [
        make(chance, names.invent()).family(f"G{n}") for n, make in enumerate(structures, 1)
    ]
    unrelated = Path(__file__).with_name("unrelated.txt").read_text(encoding="utf-8").splitlines()
    return Suite(format=1, name=f"{level}-{seed}", families=families, unrelated=unrelated)
