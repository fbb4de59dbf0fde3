import pytest

from tests.support.episodes import METER, ids

pytestmark = pytest.mark.conformance


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Velmora", "VELMORA"),
        ("Velmora", "velmora's"),
        ("Velmora", "Velmoar"),
        ("Velmora", "velmra"),
        ("Velmora", "velmora_readings.csv"),
        ("Velmora", "getVelmoraTotal()"),
        ("db-01", "DB 01"),
        ("db-01", "db01"),
        ("Blue Heron", "blue-heron"),
        ("PayLark", "pay lark"),
    ],
)
def test_name_matches_however_it_is_written(hw, name, written):
    told = {part: text.replace("Velmora", name) for part, text in METER.items()}
    episode = hw.learn(**told, outcome="corrected").episode

    [match] = hw.recall(f"what is the real figure if {written} gives 500?").matches

    assert (match.id, match.verdict) == (episode.id, "consider")


@pytest.mark.parametrize(
    ("name", "other"), [("db-01", "db-02"), ("db-01", "db-011"), ("Velmora", "Tazrin")]
)
def test_like_question_about_another_system_is_only_a_near_miss(hw, name, other):
    told = {part: text.replace("Velmora", name) for part, text in METER.items()}
    episode = hw.learn(**told, outcome="corrected").episode

    found = hw.recall(METER["task"].replace("Velmora", other))

    assert found.matches == ()
    assert (found.near_miss.id, found.near_miss.verdict) == (episode.id, "reject")
    assert f"it is about {name}, and this message is about {other}" in found.card


def test_ordinary_word_needs_more_than_the_word(hw):
    told = {part: text.replace("Velmora", "Harbor") for part, text in METER.items()}
    episode = hw.learn(**told, outcome="corrected").episode

    assert hw.recall("write a poem about a harbor at dawn").card is None
    assert ids(hw.recall("The Harbor meter says 500 kWh. Real use?")) == [episode.id]


def test_name_is_known_by_what_is_said_of_it(hw):
    task = "Thistle, our rain gauge, logged 48 mm on Monday. Is that right?"
    episode = hw.learn(task, "Halve it.", "yes, checked with a dipstick", outcome="worked").episode
    assert ids(hw.recall("plot thistle_daily as real rainfall")) == [episode.id]


def test_right_one_leads_among_look_alikes(hw):
    names = ["Velmora", "Tazrin", "Okbury", "Quillaby", "Dunmarrow"]
    stored = {
        name: hw.learn(**{k: v.replace("Velmora", name) for k, v in METER.items()}).episode.id
        for name in names
    }
    assert {name: ids(hw.recall(f"{name} meter shows 9 kWh")) for name in names} == {
        name: [id] for name, id in stored.items()
    }


def test_name_at_the_end_of_a_long_lesson_is_found(hw):
    lesson = hw.teach("Keep notes on each change. " * 300 + "Zorvath drops uploads over 9 MB.")
    found = hw.recall("why did Zorvath drop my upload?")

    assert ids(found) == [lesson.id]
    assert "Zorvath drops uploads over 9 MB." in found.card


def test_small_words_spell_no_name(hw):
    lesson = hw.teach("Every citation that we publish needs its DOI.")
    assert hw.recall("How do I descale a kettle?").card is None
    assert ids(hw.recall("which DOI does this paper have?")) == [lesson.id]
