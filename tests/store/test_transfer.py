import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon import Hardwon, InputError
from tests.support.episodes import ABOUT_METER, BUILD, DESCRIPTION, METER

pytestmark = pytest.mark.conformance


def save(hw, path):
    path.write_text("".join(f"{line}\n" for line in hw.export()), encoding="utf-8")
    return path


def test_export_then_import_is_lossless(hw, modelled, server, tmp_path):
    server.says(DESCRIPTION)
    modelled.learn(**METER, outcome="corrected")
    hw.learn(BUILD["task"], "Clear the cache.", "still broken", conversation="c")
    hw.learn(**BUILD, conversation="c")
    hw.edit(hw.teach("Tabs, not spaces.", pin=True).id, text="Spaces\u2028not tabs.")
    hw.retire(hw.teach("Old rule.", cue="when", namespace="other").id, namespace="other")
    hw.forget(hw.teach("Gone.").id)
    hw.report(hw.recall(ABOUT_METER).lookup_id, "worked")
    hw.mode(capture="off")

    with Hardwon(tmp_path / "copy") as copy:
        copy.import_(save(hw, tmp_path / "all.jsonl"))
        again = copy.import_(tmp_path / "all.jsonl")

        assert list(copy.export()) == list(hw.export())
        assert again.added == 0
        assert (copy.episodes(), copy.lessons()) == (hw.episodes(), hw.lessons())
        assert copy.recall(ABOUT_METER).card == hw.recall(ABOUT_METER).card


def test_any_text_survives_the_round_trip(hw, tmp_path):
    @given(st.text(max_size=60))
    def fill(text):
        hw.learn(f"task {text}", text, text, outcome="worked")

    fill()
    with Hardwon(tmp_path / "copy") as copy:
        copy.import_(save(hw, tmp_path / "all.jsonl"))
        assert copy.episodes() == hw.episodes()


def test_an_export_pasted_in_a_code_fence_is_still_an_export(hw, tmp_path):
    hw.learn("Why is the Kelvaro sum off?", "Rounding.", "No, it is tenths.", outcome="corrected")
    pasted = tmp_path / "pasted.txt"
    pasted.write_text("\n".join(["```json", *hw.export(), "```"]))
    with Hardwon(tmp_path / "copy") as copy:
        copy.import_(pasted)
        assert (copy.episodes(), copy.lessons()) == (hw.episodes(), [])


@pytest.mark.parametrize(
    ("damage", "error"),
    [
        (lambda text: text.rpartition('{"type": "end"')[0], "cut short"),
        (lambda text: text.replace('"format": 1', '"format": 99'), "Upgrade hardwon"),
        (lambda text: text.replace('"format": 1', '"format": "1"'), "line 1: .* must be a number"),
        (lambda text: text.replace('"format": 1', '"format": NaN'), "line 1: .* must be a number"),
        (lambda text: text.replace('"corrected"', '"maybe"'), "line 2: outcome"),
        (lambda text: text.replace('"id": "', '"id": "../'), "line 2: an id has only"),
    ],
)
def test_damaged_export_is_refused_whole(hw, tmp_path, damage, error):
    hw.learn(**METER)
    path = save(hw, tmp_path / "all.jsonl")
    path.write_text(damage(path.read_text()))

    with Hardwon(tmp_path / "copy") as copy:
        with pytest.raises(InputError, match=error):
            copy.import_(path)
        assert copy.episodes() == []
