import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon import Hardwon, InputError
from tests.support.episodes import ABOUT_METER, BUILD, METER, ids

pytestmark = pytest.mark.conformance


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("", "empty"),
        (" \n", "empty"),
        ("ok, thanks!", "acknowledgement"),
        ("👍", "acknowledgement"),
        ("[Tue 09:14] [2 agents running]\n… 350 more line(s) not shown", "header-only"),
    ],
)
def test_skip_is_logged_with_its_reason(hw, message, reason):
    assert hw.recall(message).skipped == reason
    assert [(row["event"], row["reason"]) for row in hw.log()] == [("skip", reason)]


@pytest.mark.parametrize(
    "message",
    [
        "Velmora?",
        "[ERROR] Velmora timed out",
        '["Velmora", 500]',
        "[status: busy]\nVelmora says 500\n… 350 more line(s) not shown",
        "[urgent] Velmora says 500",
    ],
)
def test_users_own_text_is_looked_up(hw, message):
    episode = hw.learn(**METER).episode
    assert ids(hw.recall(message)) == [episode.id]


def test_name_in_a_header_is_not_looked_up(hw):
    hw.learn(**METER)
    assert hw.recall("[project: Velmora]\nwrite a haiku about autumn").card is None


def test_header_patterns_can_be_set(store, tmp_path):
    (tmp_path / "hardwon.toml").write_text("header_patterns = ['>> .*']")
    with Hardwon(store) as hw:
        assert hw.recall(">> status").skipped == "header-only"
        assert hw.recall("[status]").skipped is None


def test_lookup_row_has_candidates_time_and_cost(hw):
    episode = hw.learn(**METER).episode
    found = hw.recall(ABOUT_METER, conversation="c")

    [row] = hw.log(last=1)
    assert (row["id"], row["event"], row["conversation"]) == (found.lookup_id, "lookup", "c")
    assert [(c["id"], c["verdict"]) for c in row["candidates"]] == [(episode.id, "consider")]
    assert (row["input_tokens"], row["cost"]) == (0, 0)
    assert row["ms"] > 0


def test_shadow_logs_and_shows_nothing(hw):
    episode = hw.learn(**METER).episode
    hw.mode(recall="shadow")

    found = hw.recall(ABOUT_METER)

    [row] = hw.log(last=1)
    assert (found.card, found.matches) == (None, ())
    assert (row["matches"], row["shown"]) == ([episode.id], [])


def test_recall_off_leaves_capture_on(hw):
    hw.mode(recall="off")
    assert hw.learn(**METER).episode
    assert hw.recall(ABOUT_METER).skipped == "off"


def test_namespaces_are_apart(hw):
    hw.learn(**METER, namespace="a")
    assert hw.recall(ABOUT_METER, namespace="a").card
    assert hw.recall(ABOUT_METER, namespace="b").card is None


def test_pinned_lesson_is_shown_once_a_conversation(hw):
    hw.teach("we use pnpm, never npm", pin=True)
    cards = [hw.recall("add lodash", conversation=c).card for c in "aab"]
    assert [card is not None and "pnpm" in card for card in cards] == [True, False, True]


def test_names_and_words_work_with_no_embedder(store, monkeypatch, tmp_path):
    monkeypatch.setenv("HARDWON_EMBEDDER", str(tmp_path / "missing"))
    with Hardwon(store) as hw:
        episode = hw.learn(**METER, outcome="corrected").episode
        found = hw.recall(ABOUT_METER)
    assert ids(found) == [episode.id]
    assert "no embedder" in found.degraded


def test_outcome_of_a_lookup_is_logged(hw):
    found = hw.recall(ABOUT_METER)
    hw.report(found.lookup_id, "worked")

    [row] = hw.log(last=1)
    assert (row["lookup_id"], row["outcome"]) == (found.lookup_id, "worked")
    with pytest.raises(InputError, match="no lookup"):
        hw.report("0123", "worked")


def test_any_text_can_be_stored_and_looked_up(hw):
    hw.learn(**BUILD)

    @given(st.text(max_size=80))
    def check(text):
        hw.learn(f"task {text}", text, text, outcome="failed")
        assert len(hw.recall(text).card or "") <= 2400

    check()


def test_correction_with_a_setting_comes_back_for_the_same_task(hw):
    task = "deploy orbix to staging"
    said = "No, that failed: orbix staging deploys need ORBIX_REGION=eu-west-2 set first."
    hw.learn(task, "Done.", said)
    assert "ORBIX_REGION=eu-west-2" in hw.recall(task).card


def test_fact_about_a_system_is_not_about_the_one_record_that_showed_it(hw):
    said = "No, Stripe amounts are in cents, so send 2000."
    hw.learn("Refund Stripe charge ch_1 for 20 dollars", "I sent 20.", said)
    assert hw.recall("Refund Stripe charge ch_2 for 35 dollars").matches
