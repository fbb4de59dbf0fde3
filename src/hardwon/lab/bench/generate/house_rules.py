"""A rule of the house holds for any system, so only a problem's shape links it to the episode."""

import random

from hardwon.lab.bench.generate.drafts import Draft, number


def spares(chance: random.Random, name: str) -> Draft:
    extra = chance.choice([3, 4, 6, 7, 8])
    a, b, c, d, e, f = chance.sample(range(12, 90), 6)
    return Draft(
        system=name,
        structure="house rule: spares of what is made to order",
        lesson=f"Of anything that is made to order, we buy {extra} more than we need. Of stock "
        "goods we buy the exact number.",
        task=f"Purchasing turned my request for {a} custom-cut {name} panels into {a + extra}, "
        f"and last time {b} into {b + extra}. I now need {c}. How many do I request?",
        answer=f"They added {extra} both times, so request {c + extra}.",
        feedback=f"That worked, it was approved untouched. They say it's {extra} spares on "
        "anything made to order, whoever makes it. Off-the-shelf goods get none.",
        targets=[
            number(f"need {d} custom-cut {name} panels. how many do I request?", d + extra, d),
            number(
                f"The fab will etch our own board design, and the firmware team needs {e} boards. "
                "What quantity goes in the order script?",
                e + extra,
                e,
            ),
            number(
                "order.yaml is for rack ears that a shop will machine from our drawing. We'll "
                f"fit {f}. What should `quantity:` be?",
                f + extra,
                f,
            ),
            number(
                f"The pump refit takes {a} gaskets, moulded specially for our flange. How many do "
                "we buy?",
                a + extra,
                a,
            ),
            number(
                f"A potter is throwing mugs with our crest for the {b} guests at the staff "
                "dinner. How many do we order?",
                b + extra,
                b,
            ),
        ],
        foil=number(
            f"need {d} standard {name} panels from stock. how many do I request?", d, d + extra
        ),
    )


def early_return(chance: random.Random, name: str) -> Draft:
    days = chance.choice([4, 5, 6, 8])
    a, b, c, d, e, f = chance.sample(range(12, 29), 6)
    return Draft(
        system=name,
        structure="house rule: what is lent for free goes back early",
        lesson=f"Whatever is lent to us for free goes back {days} days before it is due. What we "
        "pay to rent is kept to the last day.",
        task=f"{name} lent us a scope for free until the {_nth(a)}, and the office sent it back "
        f"on the {_nth(a - days)}. Their next loan was due on the {_nth(b)} and left on the "
        f"{_nth(b - days)}. This one is due on the {_nth(c)}. When will it go?",
        answer=f"Both left {days} days early, so on the {_nth(c - days)}.",
        feedback=f"Right, it went on the {_nth(c - days)}. The office does that with anything "
        "that anyone lends us for free. Paid rentals stay until the last day.",
        targets=[
            number(
                f"free {name} loan is due on the {_nth(d)}. which day does it go back?", d - days, d
            ),
            number(
                "A chip vendor has let our CUDA team use its demo card at no charge until the "
                f"{_nth(e)}. On which day of the month do we ship it home?",
                e - days,
                e,
            ),
            number(
                f"The university wants its spare switch back by the {_nth(f)}, and asked no fee. "
                "Which day of the month goes in the crontab reminder for handing it over?",
                f - days,
                f,
            ),
            number(
                f"The firm next door said we can have their forklift until the {_nth(a)}, as a "
                "favour. On which day of the month do we drive it back?",
                a - days,
                a,
            ),
            number(
                f"The church is letting us use its tea urn for nothing until the {_nth(b)}. On "
                "which day of the month do we take it round?",
                b - days,
                b,
            ),
        ],
        foil=number(
            f"paid {name} rental is due on the {_nth(d)}. which day does it go back?", d, d - days
        ),
    )


def _nth(day: int) -> str:
    endings = {} if 10 < day < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{day}{endings.get(day % 10, 'th')}"
