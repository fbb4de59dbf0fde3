import pytest

from hardwon import Hardwon, InputError
from tests.support.episodes import BUILD, DESCRIPTION, METER
from tests.support.model_server import HANG, Refusal

pytestmark = pytest.mark.conformance


def test_model_adds_the_abstraction_and_conditions(modelled, server, hw):
    server.says(DESCRIPTION)
    structure = modelled.learn(**METER, outcome="corrected").episode.structure

    assert structure.abstraction == DESCRIPTION["abstraction"]
    assert "Not if: the reading was already adjusted" in hw.recall("Velmora?").card


@pytest.mark.parametrize("fault", [HANG, "no JSON here", {"abstraction": 3}, Refusal(401)])
def test_model_fault_loses_nothing(store, server, tmp_path, fault):
    (tmp_path / "hardwon.toml").write_text("model_timeout = 0.5")
    server.says(fault)
    with Hardwon(store, "openai-compatible:scripted") as hw:
        learned = hw.learn(**METER, outcome="corrected")
    assert learned.degraded
    assert (learned.episode.feedback, learned.episode.structure) == (METER["feedback"], None)

    (tmp_path / "hardwon.toml").unlink()
    server.says(DESCRIPTION)
    with Hardwon(store, "openai-compatible:scripted") as hw:
        assert hw.enrich().enriched == 1
        assert hw.episodes()[0].structure


def test_enrich_does_only_what_is_left_unless_told_to_redo(hw, modelled, server):
    hw.learn(**METER)
    hw.teach("Velmora reads high.")
    server.says(DESCRIPTION)

    assert modelled.enrich().enriched == 2
    assert modelled.enrich().enriched == 0
    assert modelled.enrich(redo=True).enriched == 2
    assert len(server.requests) == 4


def test_enrich_says_how_to_name_a_model(hw):
    with pytest.raises(InputError, match="--model"):
        hw.enrich()


def test_secret_is_neither_sent_nor_stored(modelled, server, store):
    server.says(DESCRIPTION)
    modelled.learn(BUILD["task"], "Set password=Xk29fjq81 in the job.", "done", outcome="worked")
    modelled.recall("is password=Xk29fjq81 right for ci-04?")

    assert len(server.requests) > 1
    assert not any("Xk29fjq81" in request.text for request in server.requests)
    assert not any(b"Xk29fjq81" in path.read_bytes() for path in store.glob("hardwon.db*"))


def test_model_settles_only_what_the_classifier_doubts(modelled, server):
    server.says(lambda request: {"outcome": "failed", **DESCRIPTION})
    plain = ["thanks", "now add a changelog entry and bump the version", "what is a linker?"]
    doubtful = ["hm, the log looks about as it did", "well, something changed", "it is slow though"]

    assert {modelled.learn(BUILD["task"], BUILD["answer"], s).outcome for s in plain} == {"none"}
    assert not server.requests
    outcomes = [modelled.learn(BUILD["task"], BUILD["answer"], s).outcome for s in doubtful]
    assert "failed" in outcomes
    assert any("hardwon-follow-up" in request.text for request in server.requests)
