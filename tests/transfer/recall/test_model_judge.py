import pytest

from hardwon import Hardwon
from tests.support.episodes import ABOUT_METER, BUILD, METER, ids, judgement
from tests.support.model_server import HANG, Refusal

pytestmark = pytest.mark.conformance


def test_one_call_judges_every_experience(hw, modelled, server):
    meter, build = hw.learn(**METER).episode, hw.learn(**BUILD).episode
    mapping = [{"in_record": "meter", "in_message": "scale"}]
    server.says(judgement({"id": meter.id, "mapping": mapping}))

    found = modelled.recall("the scale is always a bit over")

    [request] = server.requests
    assert meter.id in request.text and build.id in request.text
    assert (found.judge, found.degraded) == ("model", None)
    assert [(m.id, m.verdict, m.mapping) for m in found.matches] == [
        (meter.id, "apply", {"meter": "scale"})
    ]
    assert next(modelled.log(last=1))["input_tokens"] == 1000


def test_invented_id_is_dropped(hw, modelled, server):
    episode = hw.learn(**METER).episode
    server.says(judgement({"id": "feedfacefeedface"}, {"id": episode.id}, {"id": episode.id}))
    assert ids(modelled.recall(ABOUT_METER)) == [episode.id]


def test_not_if_condition_turns_a_match_into_the_near_miss(hw, modelled, server):
    episode = hw.learn(**METER).episode
    server.says(judgement({"id": episode.id, "not_if_holds": True, "why": "already adjusted"}))

    found = modelled.recall(ABOUT_METER)

    assert (found.matches, found.near_miss.id) == ((), episode.id)
    assert "Not a match: already adjusted" in found.card


@pytest.mark.parametrize("fault", [HANG, Refusal(500), "{broken"])
def test_local_judge_answers_after_a_fault(hw, store, server, tmp_path, fault):
    episode = hw.learn(**METER).episode
    (tmp_path / "hardwon.toml").write_text("recall_deadline = 0.5")
    server.says(fault)

    with Hardwon(store, "openai-compatible:scripted") as modelled:
        found = modelled.recall(ABOUT_METER)

    assert (found.judge, ids(found)) == ("local", [episode.id])
    assert "openai-compatible:scripted" in found.degraded


def test_listing_is_a_stable_prefix_marked_for_the_cache(hw, store, server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    hw.learn(**METER)
    server.says(judgement())

    with Hardwon(store, "anthropic:claude-haiku-4-5") as modelled:
        modelled.recall("one question")
        modelled.recall("another question")
        hw.learn(**BUILD)
        modelled.recall("a third question")

    first, second, grown = (request.body["messages"][0]["content"] for request in server.requests)
    assert first[0] == second[0] and first[0]["text"] == grown[0]["text"]
    assert first[0]["cache_control"]["type"] == grown[1]["cache_control"]["type"] == "ephemeral"
    assert METER["feedback"] in first[0]["text"]


def test_past_the_budget_it_restates_then_judges_a_shortlist(hw, store, server, tmp_path):
    for number in range(30):
        hw.teach(f"The worker queue-{number} is drained on day {number} of the year.")
    episode = hw.learn(**METER).episode
    (tmp_path / "hardwon.toml").write_text("listing_tokens = 300")
    server.says(judgement({"id": episode.id}))

    with Hardwon(store, "openai-compatible:scripted") as modelled:
        assert ids(modelled.recall(ABOUT_METER)) == [episode.id]

    restating, judging = server.requests
    assert episode.id not in restating.text
    assert judging.text.count("is drained") < 15
