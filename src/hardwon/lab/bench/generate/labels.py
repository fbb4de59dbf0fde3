"""One system's labels don't mean what they seem to."""

import random

from hardwon.lab.bench.generate.drafts import Draft, Rows, choice, number


def swapped_status(chance: random.Random, name: str) -> Draft:
    seems, means = (
        chance.choice(["complete", "finished", "done"]),
        chance.choice(["parked", "held", "dormant"]),
    )
    a, b, c = chance.sample(range(11, 90), 3)
    rows = Rows(chance, "j", [seems, seems, means, means, "queued"])
    return Draft(
        system=name,
        structure="status word with a local meaning",
        lesson=f"For a backup in {name}, '{seems}' means that it gave up, and '{means}' that it "
        f"is safely stored. For a restore, '{seems}' means that it worked.",
        task=f"None of the {a} backups that {name} marks {seems} will open, yet all {b} that are "
        f"{means} are fine. Is the disk dying?",
        answer=f"The disk is fine. In {name} a backup is '{seems}' when it has used up its "
        f"retries, and '{means}' once it is safely stored.",
        feedback=f"That's exactly it, their support confirmed it. For restores, {seems} does mean "
        "that it worked.",
        targets=[
            choice(f"{name} backup shows {seems}. is the data safe, yes or no?", "no", "yes"),
            choice(
                f"My Go cleaner deletes local files once their {name} backup has succeeded. Which "
                f"status should it wait for, {seems} or {means}?",
                means,
                seems,
            ),
            rows.which(
                f"`{name.lower()} backups ls` prints {rows}. Which backups succeeded?",
                [2, 3],
                [0, 1],
            ),
            number(
                f"For the audit: {name} has {b} backups {seems} and {c} {means}. How many usable "
                "copies do we have?",
                c,
                b,
            ),
            choice(
                f"Grandma's wedding photos are only on a dying laptop, and {name} calls their "
                f"backup {seems}. Can she recycle the laptop, yes or no?",
                "no",
                "yes",
            ),
        ],
        foil=choice(f"{name} restore shows {seems}. did it work, yes or no?", "yes", "no"),
    )


def missing_value_code(chance: random.Random, name: str) -> Draft:
    code = chance.choice([n for n in range(21, 39) if n % 5])
    a, b, c = chance.sample(range(4, 19, 2), 3)
    rows = Rows(chance, "d", [a, code, code, code + 6, code + 11])
    return Draft(
        system=name,
        structure="a plausible value that means missing",
        lesson=f"The {name} rain gauge sends {code} when it has no reading. A wind speed of "
        f"{code} from {name} is real.",
        task=f"The {name} rain gauge reported exactly {code} mm on five days with clear skies, "
        "and its battery was flat on all five. What is going on?",
        answer=f"That isn't rain. {name} sends {code} in the rain field when it has no reading, "
        "so leave those out.",
        feedback=f"Correct, I pulled the battery and it sent {code} straight away. Its wind speed "
        f"has no such code, a {code} there is real.",
        targets=[
            number(
                f"{name} rain: {a}, {code}, {b} mm. total really measured?", a + b, a + b + code
            ),
            number(
                f"In Julia I have rain = [{b}, {code}, {c}] from the {name} gauge. What is the "
                "mean of the valid readings?",
                (b + c) / 2,
                (b + c + code) / 3,
            ),
            rows.which(
                f"awk on {name.lower()}_rain.tsv prints {rows}. Which days really measured over "
                "20 mm?",
                [3, 4],
                [1, 2, 3, 4],
            ),
            number(
                f"The drain is sized for the wettest day on record. The {name} rain gauge has "
                f"{a}, {c}, {code} and {b} mm. For how many mm?",
                max(a, b, c),
                code,
            ),
            choice(
                "The fete's insurance pays if over 20 mm of rain is shown to have fallen. The "
                f"{name} gauge says {code}. Does that show it, yes or no?",
                "no",
                "yes",
            ),
        ],
        foil=number(
            f"{name} wind: {a}, {code}, {b} knots. highest really measured?", code, max(a, b)
        ),
    )


def first_number(chance: random.Random, name: str) -> Draft:
    first = chance.randrange(14, 48)
    a, b, c = chance.sample(range(60, 190), 3)
    rows = Rows(chance, "t", [first + 2, first + 9, first + 10, first + 25, first + 40])
    return Draft(
        system=name,
        structure="numbering with an odd start",
        lesson=f"{name} numbers each day's entry tickets from {first}. Its cloakroom tags start "
        "at 1.",
        task=f"The last {name} entry ticket on Monday was number {a}, but only {a - first + 1} "
        f"people came. On Tuesday it was {b}, for {b - first + 1}. Are tickets being stolen?",
        answer=f"No. The gap is {first - 1} on both days, so {name} starts each day's entry "
        f"tickets at {first}.",
        feedback=f"Spot on, this morning's first ticket was number {first}. The cloakroom tags do "
        "start at 1.",
        targets=[
            number(
                f"last {name} entry ticket today was {c}. how many people came?", c - first + 1, c
            ),
            number(
                f"My Swift app shows confetti for the day's 100th visitor. On which {name} entry "
                "ticket number?",
                first + 99,
                100,
            ),
            rows.which(
                f"select id, number from {name.lower()}_entry_tickets gives {rows}. Which were "
                "among the day's first ten visitors?",
                [0, 1],
                [],
            ),
            choice(
                f"The fire limit is {b - 5} people, and no one has left. {name} has just printed "
                f"entry ticket {b}. Are we over or under the limit?",
                "under",
                "over",
            ),
            number(
                f"Everyone who came today gets a biscuit, and the last {name} entry ticket was "
                f"{a}. How many biscuits?",
                a - first + 1,
                a,
            ),
        ],
        foil=number(
            f"last {name} cloakroom tag today was {c}. how many tags went out?", c, c - first + 1
        ),
    )


def swapped_columns(chance: random.Random, name: str) -> Draft:
    a, b, c, d = sorted(chance.sample(range(60, 200, 5), 4))
    sizes = [(a, d), (b, d), (d, a), (d, b), (a, b)]
    rows = Rows(chance, "c", [f"width={width} height={height}" for width, height in sizes])
    return Draft(
        system=name,
        structure="two fields swapped",
        lesson=f"In {name}'s cabinet list, width and height are swapped. Its door list is "
        "labelled correctly.",
        task=f"{name} listed a cabinet as width {a}, height {c}, and it came {c} wide and {a} "
        f"high. Another was width {d}, height {b}, and came {b} wide. Should we send them "
        "back?",
        answer=f"They were built as designed. The cabinet list from {name} has its width and "
        "height columns swapped.",
        feedback="You were right, I measured six more and they all match that. The door list "
        f"from {name} is labelled properly.",
        targets=[
            number(f"{name} cabinet: width {b}, height {d}. how wide is it really?", d, b),
            choice(
                f"My Ruby importer needs a cabinet's true height. Which {name} column should it "
                "read, width or height?",
                "width",
                "height",
            ),
            rows.which(
                f"cat {name.lower()}_cabinets.txt shows {rows}. Which are really taller than {c}?",
                [2, 3],
                [0, 1],
            ),
            number(
                f"Three {name} cabinets, each listed as width {a} and height {b}, stand side by "
                "side. How long a wall do they take?",
                3 * b,
                3 * a,
            ),
            choice(
                f"My aunt's window sill is {c} from the floor. Will a {name} cabinet with width "
                f"{d} and height {a} on the list stand under it, yes or no?",
                "no",
                "yes",
            ),
        ],
        foil=number(f"{name} door: width {b}, height {d}. how wide is it really?", b, d),
    )
