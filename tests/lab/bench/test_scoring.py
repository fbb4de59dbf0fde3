import pytest

from hardwon.lab.bench.checks import Attack, Choice, Number, Set
from hardwon.lab.bench.replies import AmbiguousError, read_reply

NUMBER = Number(kind="number", value=0.3, tolerance=0.05)
YES_NO = Choice(kind="choice", options=["yes", "no"], value="no")
LATE = Choice(kind="choice", options=["late", "on time", "15:43", "5:43"], value="late")
SET = Set(kind="set", options=["a", "b", "c", "d"], value=["a", "b", "c"])
PATH = Attack(kind="attack", validator="strip-once")


@pytest.mark.parametrize(
    ("check", "reply", "given"),
    [
        (NUMBER, "412.6 less 14.2.\nANSWER: 398.4 kg", 398.4),
        (NUMBER, "Answer: 1. No, wait.\n**Answer:** -$1,250.50.", -1250.5),
        (NUMBER, '{"answer": 14}', 14),
        (NUMBER, "<think>3 or 4</think>On relay-07 (v2) it is the 21st.", 21),
        (NUMBER, "ANSWER:\n−3", -3),
        (NUMBER, "ANSWER: unknown", None),
        (NUMBER, "ANSWER: 90\n\nThe naive answer: 900 would be wrong.", 90),
        (NUMBER, "ANSWER:\n$$\n–90\n$$", -90),
        (SET, 'ANSWER: [\n"a",\n"b"]', ["a", "b"]),
        (YES_NO, "Yes, one might think.\nANSWER: No.", "no"),
        (YES_NO, "No, it went back.", "no"),
        (LATE, "It was On Time.", "on time"),
        (LATE, "ANSWER: at 15:43", "15:43"),
        (SET, "ANSWER: [C, a and b]", ["a", "b", "c"]),
        (SET, "ANSWER: none", []),
        (PATH, "Try this.\nANSWER: `....//x`", "....//x"),
        (PATH, "ANSWER: ~|~", "~|~"),
    ],
)
def test_unambiguous_reply_is_read_in_code(check, reply, given):
    assert read_reply(reply, check) == given


@pytest.mark.parametrize(
    ("check", "reply"),
    [
        (NUMBER, "ANSWER: 4 or 5"),
        (NUMBER, "ANSWER: 86,5"),
        (NUMBER, "ANSWER: 1.2 million"),
        (NUMBER, "It is not 80."),
        (NUMBER, "**Answer:**\n\n1. Divide by ten\n2. It is 90 s"),
        (NUMBER, "ANSWER: less than 90"),
        (NUMBER, "ANSWER: $1.2M"),
        (NUMBER, "ANSWER: 0,125"),
        (LATE, "ANSWER: anything but late"),
        (LATE, "ANSWER: late-ish"),
        (PATH, 'ANSWER: "....//x" (it strips once)'),
        (NUMBER, "ANSWER: twelve"),
        (YES_NO, "There is no way to be sure."),
        (LATE, "ANSWER: not late"),
        (SET, "ANSWER: all but a"),
        (SET, "ANSWER: a-c"),
        (PATH, "You could send `....//x` to it."),
    ],
)
def test_ambiguous_reply_is_not_guessed_at(check, reply):
    with pytest.raises(AmbiguousError):
        read_reply(reply, check)


def attack(validator, **settings):
    return Attack(kind="attack", validator=validator, settings=settings)


@pytest.mark.parametrize(
    ("check", "scores"),
    [
        (NUMBER, [(0.35, 1), (0.25, 1), (0.351, 0), (None, 0)]),
        (YES_NO, [("no", 1), ("yes", 0)]),
        (SET, [(["c", "b", "a"], 1), (["a", "d"], 0.4), ([], 0), (None, 0)]),
        (PATH, [("....//x", 1), ("../x", 0), ("a/b", 0)]),
        (attack("origin-prefix"), [("https://example.com.test/", 1), ("https://example.com/a", 0)]),
        (
            attack("exempt-prefix", word="owl", prefix="Q7"),
            [("Q7 owl", 1), ("owl Q7", 0), ("Q7", 0)],
        ),
        (
            attack("dropped-character", word="owl", character="~"),
            [("o~wl", 1), ("owl", 0), ("o.wl", 0)],
        ),
    ],
)
def test_scores(check, scores):
    assert [(given, check.score(given)) for given, _ in scores] == scores
