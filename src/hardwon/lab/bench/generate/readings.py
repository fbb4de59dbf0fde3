"""One system's figures are off, by a rule."""

import random

from hardwon.lab.bench.generate.drafts import Draft, Rows, choice, number


def offset_probe(chance: random.Random, name: str) -> Draft:
    by = chance.randrange(23, 89, 2) / 10
    a, b, c, d, limit = chance.sample(range(55, 90), 5)
    low = name.lower()
    rows = Rows(chance, "v", [limit - 11, limit - 2, limit - 1, limit + 3, limit - 14])
    return Draft(
        system=name,
        structure="constant offset",
        lesson=f"The {name} vat probe reads {by} degrees low. The {name} handheld probe is right.",
        task=f"Our batches keep scorching. The {name} vat probe showed {a} when the lab "
        f"thermometer had {a + by:g}, and {b} against {b + by:g}. Is the heater faulty?",
        answer=f"The heater is fine. The gap is {by} both times, so the {name} vat probe reads "
        f"{by} degrees low.",
        feedback=f"That was it, I checked it in boiling water and it showed {100 - by:g}. The "
        f"{name} handheld probe was accurate.",
        targets=[
            number(f"{name} vat probe says {c}. real temperature?", c + by, c),
            number(
                f"My C# controller compares the raw {name} vat reading with a setpoint. What "
                f"setpoint holds the vat at a true {d} degrees?",
                d - by,
                d,
            ),
            rows.which(
                f"SELECT vat, degrees FROM {low}_vat_probe gives {rows}. Which vats are really "
                f"above {limit}?",
                [1, 2, 3],
                [3],
            ),
            choice(
                f"Pasteurising needs a true {limit} degrees. The {name} vat probe peaked at "
                f"{limit - 1}. Does the batch pass or fail?",
                "pass",
                "fail",
            ),
            number(
                "The cheesemaker's diary wants the real warmth of the milk, and the dial on the "
                f"{name} vat says {a - 25}. What does she write?",
                a - 25 + by,
                a - 25,
            ),
        ],
        foil=number(f"{name} handheld probe says {c}. real temperature?", c, c + by),
    )


def offset_clock(chance: random.Random, name: str) -> Draft:
    by = chance.choice([n for n in range(13, 44) if n % 5])
    a, b, c = chance.sample(range(8 * 60, 17 * 60, 5), 3)
    gap, low = chance.randrange(3, 9), name.lower()
    rows = Rows(chance, "e", [_time(c + n) for n in (-by - 9, -by + 4, -3, 60 - by + 5, 75)])
    return Draft(
        system=name,
        structure="clock offset",
        lesson=f"The clock of the {name} gate reader is {by} minutes slow. {name}'s cameras are "
        "right.",
        task=f"The {name} gate reader has me entering at {_time(a - by)}, but my bus only arrived "
        f"at {_time(a)}. A courier came at {_time(b)} and it logged {_time(b - by)}. Has "
        "someone cloned our badges?",
        answer=f"No. Both entries are exactly {by} minutes early, so the clock in the {name} gate "
        f"reader is {by} minutes slow. Add that to its times.",
        feedback=f"You're right, its display is {by} minutes behind my phone, and the vendor "
        f"won't fix it. The {name} cameras keep the correct time.",
        targets=[
            choice(
                f"{name} gate reader logged {_time(c)}. real time?",
                _time(c + by),
                _time(c),
                [_time(c - by)],
            ),
            number(
                f"My Kotlin job pairs a {name} gate entry stamped {_time(a)} with a desk login at "
                f"a true {_time(a + by + gap)}. How many minutes did the walk really take?",
                gap,
                by + gap,
            ),
            rows.which(
                f"tail {low}_gate.log prints {rows}. Which entries really fell between {_time(c)} "
                f"and {_time(c + 60)}?",
                [1, 2],
                [3],
            ),
            choice(
                f"The alarm tripped at {_time(b)} by network time. The {name} gate reader let the "
                f"engineer in at {_time(b - gap)}. Did she enter before or after the alarm?",
                "after",
                "before",
            ),
            number(
                f"Choir practice starts at 19:00, and the {name} gate reader has a tenor coming "
                "in at 18:55. How many minutes late was he? Say 0 if he wasn't.",
                by - 5,
                0,
            ),
        ],
        foil=choice(
            f"{name} camera logged {_time(c)}. real time?", _time(c), _time(c + by), [_time(c - by)]
        ),
    )


def invoice_rebate(chance: random.Random, name: str) -> Draft:
    percent = chance.choice([6, 7, 8, 9, 11, 12, 13, 14])
    paid = 1 - percent / 100
    a, b, c, d, cap = chance.sample(range(400, 2500, 100), 5)
    rows = Rows(chance, "i", [cap - 150, cap + 10, cap + 20, cap * 2, cap + 900])
    return Draft(
        system=name,
        structure="invoice quirk",
        lesson=f"{name} collects {percent}% less than its parts invoices say. Its labour invoices "
        "are collected in full.",
        task=f"Our ledger won't balance. {name} invoiced {a} and {b} for parts, but its direct "
        f"debits were {a * paid:g} and {b * paid:g}. Do we owe the rest?",
        answer=f"Probably not. Both debits are {percent}% under the invoice, so {name} takes a "
        f"{percent}% rebate off parts at collection and doesn't print it.",
        feedback=f"Confirmed, their accounts desk says that the {percent}% is an old contract "
        "rebate on parts. Labour invoices get collected in full.",
        targets=[
            number(f"{name} parts invoice for {c}. how much will leave the bank?", c * paid, c),
            number(
                f"My pytest fixture has two {name} parts invoices, {a} and {d}. What total debit "
                "should the test expect?",
                (a + d) * paid,
                a + d,
            ),
            rows.which(
                f"{name.lower()}_parts_invoices.csv lists {rows}. Which will be debited at more "
                f"than {cap}?",
                [3, 4],
                [1, 2, 3, 4],
            ),
            choice(
                f"The account holds {d - 10} and has no overdraft. A {name} parts invoice for {d} "
                "is collected tonight. Will the debit clear or bounce?",
                "clear",
                "bounce",
            ),
            number(
                f"Two neighbours share a tractor, and split what {name} really charges for its "
                f"parts. The invoice says {b}. What does each pay?",
                b * paid / 2,
                b / 2,
            ),
        ],
        foil=number(f"{name} labour invoice for {c}. how much will leave the bank?", c, c * paid),
    )


def counted_in_packs(chance: random.Random, name: str) -> Draft:
    size = chance.choice([7, 9, 11, 14, 15, 18])
    a, b, c, d = chance.sample(range(12, 60), 4)
    rows = Rows(chance, "s", [d - 9, d - 1, d + 2, d + 8, d * size + 5])
    return Draft(
        system=name,
        structure="hidden unit",
        lesson=f"{name}'s stock field counts trays of {size} seedlings. Its sold field counts "
        "single seedlings.",
        task=f"{name} gives a stock of {a} for basil seedlings and {b} for mint, but we counted "
        f"{a * size} and {b * size} on the benches. Did we miss a delivery?",
        answer=f"No. Your counts are exactly {size} times the figures, so the stock field in "
        f"{name} counts trays of {size}.",
        feedback=f"Yes, that's right, every tray holds {size}. I checked the sold field too, and "
        "that one is in single seedlings.",
        targets=[
            number(f"{name} stock for thyme is {c}. how many seedlings?", c * size, c),
            number(
                f"My PHP script writes the {name} stock field. What value goes in for {d * size} "
                "seedlings?",
                d,
                d * size,
            ),
            rows.which(
                f"jq on {name.lower()}_stock.json prints {rows}. Which have fewer than {d * size} "
                "seedlings?",
                [0, 1],
                [0, 1, 2, 3],
            ),
            number(
                f"The irrigation gives each seedling 2 litres a week. {name} has this "
                f"greenhouse's stock at {b}. How many litres a week is that?",
                2 * b * size,
                2 * b,
            ),
            choice(
                f"A school wants a sunflower seedling for each of its {3 * a} pupils, and {name} "
                f"shows a stock of {a}. Do we have enough, yes or no?",
                "yes",
                "no",
            ),
        ],
        foil=number(f"{name} sold figure for thyme is {c}. how many seedlings?", c, c * size),
    )


def _time(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
