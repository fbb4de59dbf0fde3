import pytest

from hardwon import Hardwon, InputError
from tests.support.episodes import BUILD, METER

pytestmark = pytest.mark.conformance


def follow_up(hw, feedback, **options):
    return hw.learn(BUILD["task"], BUILD["answer"], feedback, **options)


@pytest.mark.parametrize(
    ("feedback", "outcome"),
    [
        ("that was it", "worked"),
        ("works now, thanks. Next, bump the version", "worked"),
        ("You're right, it links now. Only the debug build still needs more memory.", "worked"),
        ("still broken", "failed"),
        ("Didn't help, same error. Can you look at the logs?", "failed"),
        ("no, it reads 12.5 heavy", "corrected"),
        ("no, use pnpm", "corrected"),
    ],
)
def test_report_becomes_an_episode(hw, feedback, outcome):
    learned = follow_up(hw, feedback)

    assert learned.outcome == outcome
    assert hw.episodes() == [learned.episode]
    assert learned.episode.feedback == feedback


@pytest.mark.parametrize(
    "message",
    [
        "",
        "thanks",
        "now add a changelog entry",
        "why does the linker need so much memory?",
        "/compact",
        "2026-03-01 12:00:01 ERROR job failed\n2026-03-01 12:00:02 ERROR retry failed",
        "```\nFAILED tests/test_a.py::test_b - AssertionError\n```",
    ],
)
def test_other_messages_store_nothing_and_say_why(hw, message):
    learned = follow_up(hw, message)

    assert (learned.outcome, learned.episode, hw.episodes()) == ("none", None, [])
    assert learned.reason


def test_given_outcome_is_always_stored(hw):
    assert follow_up(hw, "thanks", outcome="failed").episode.outcome == "failed"


def test_hedged_report_is_not_verified(hw):
    assert follow_up(hw, "that fixed it").episode.verified
    assert not follow_up(hw, "I think that fixed it", outcome="worked").episode.verified


def test_specifics_are_kept_as_given(hw):
    assert {"Velmora", "37.5", "374.5"} <= set(hw.learn(**METER).episode.specifics)


def test_remember_is_a_lesson(hw):
    learned = follow_up(hw, "Remember: releases are cut from the stable branch")

    assert (learned.outcome, learned.episode) == ("corrected", None)
    assert [lesson.text for lesson in hw.lessons()] == ["releases are cut from the stable branch"]


def test_asking_what_the_agent_remembers_is_no_lesson(hw):
    assert follow_up(hw, "remember that bug we had last week, is it fixed?").lesson is None


def test_thread_keeps_the_task_and_what_failed(hw):
    hw.learn(BUILD["task"], "Clear the cache.", "still broken", conversation="c")
    hw.learn("still broken", BUILD["answer"], "that was it", conversation="c")

    [episode] = hw.episodes()
    assert (episode.task, episode.outcome) == (BUILD["task"], "worked")
    assert [(s.answer, s.feedback) for s in episode.setbacks] == [
        ("Clear the cache.", "still broken")
    ]
    assert "Did not work: Clear the cache." in hw.recall("ci-04 dies linking").card


def test_new_task_in_a_conversation_is_a_new_episode(hw):
    hw.learn(BUILD["task"], "Clear the cache.", "still broken", conversation="c")
    hw.learn(**METER, conversation="c")
    assert [episode.setbacks for episode in hw.episodes()] == [(), ()]


def test_learns_with_no_conversation_are_not_one_thread(hw):
    hw.learn(BUILD["task"], "Clear the cache.", "still broken")
    hw.learn(**BUILD)
    assert len({episode.conversation for episode in hw.episodes()}) == 2


@pytest.mark.parametrize("conversation", [None, "c"])
def test_identical_report_is_one_episode(hw, conversation):
    first, second = (hw.learn(**METER, conversation=conversation) for _ in range(2))

    assert (first.duplicate, second.duplicate) == (False, True)
    assert hw.episodes() == [first.episode]


def test_same_fact_from_another_conversation_is_a_second_episode(hw):
    hw.learn(**METER, conversation="a")
    hw.learn(**METER, conversation="b")

    assert len(hw.episodes()) == 2
    assert len(hw.recall("Velmora?").matches) == 1


def test_capture_works_with_no_embedder(store, monkeypatch):
    monkeypatch.setenv("HARDWON_EMBEDDER", "none")
    with Hardwon(store) as hw:
        assert hw.learn(**BUILD).outcome == "worked"
        assert follow_up(hw, "now add a changelog entry").outcome == "none"


def test_capture_off_stores_nothing(hw):
    hw.mode(capture="off")
    assert hw.learn(**METER, outcome="corrected").reason == "capture is off"
    assert hw.episodes() == []


def test_report_over_the_limit_is_refused_by_name(hw):
    with pytest.raises(InputError, match=r"feedback is 1,048,577 bytes\. The limit is 1 MB"):
        follow_up(hw, "x" * (2**20 + 1))


def test_unknown_outcome_is_refused(hw):
    with pytest.raises(InputError, match="worked, failed or corrected"):
        follow_up(hw, "ok", outcome="passed")


def test_new_question_with_another_number_is_no_correction(hw):
    asked = "velmora says 500, what is the real figure?"
    assert hw.learn(METER["task"], METER["answer"], asked).outcome == "none"
