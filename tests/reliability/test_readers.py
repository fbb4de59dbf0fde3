"""Properties of everything that reads text from outside."""

import json
import signal
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardwon import Hardwon, HardwonError
from hardwon.core.redact import redact
from hardwon.core.text import words
from hardwon.core.text.fence import CARD, fence, unfenced
from hardwon.core.text.message import own_words
from hardwon.reflect.formats import read_runs
from hardwon.store.export import read_export
from tests.support.outside import ROOT
from tests.support.readers import PIECES, READERS

texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join)
sentences = st.from_regex(r"[A-Za-zé][A-Za-zé0-9 ,]{0,40}[.?]", fullmatch=True)
WRITTEN = ROOT / "tests" / "reflect" / "written"


@pytest.mark.parametrize("reader", READERS)
@given(text=texts)
def test_any_text_is_read_or_refused_with_no_traceback(reader, text):
    with suppress(HardwonError):
        READERS[reader](text)


@pytest.mark.parametrize("reader", READERS)
def test_no_repeated_piece_takes_quadratic_work(reader):
    """Each takes a fraction of a second if it is linear, and minutes if it is not."""

    def stop(*_):
        raise AssertionError(f"{reader} is not linear in {piece!r}")

    signal.signal(signal.SIGVTALRM, stop)
    for piece in ("a", " ", "\n", "[", "<", "/", "/* ", '\\"', "1.", "a-", "password="):
        signal.setitimer(signal.ITIMER_VIRTUAL, 10)
        try:
            with suppress(HardwonError):
                READERS[reader](f"x: [{piece * (100_000 // len(piece))}x!")
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@given(
    st.lists(st.from_regex(r"\[branch [a-z]{1,8} \| \d\d:\d\d\]", fullmatch=True)), sentences, texts
)
def test_headers_and_cards_go_and_the_operators_words_stay(headers, said, stored):
    assert own_words("\n".join([*headers, fence(CARD, stored), said])) == said


@given(texts, st.from_regex(r"[A-Z][a-z]{3}[0-9]{3}[a-z]{5}", fullmatch=True), texts)
def test_secret_goes_whatever_is_around_it(before, secret, after):
    assert secret not in redact(f"{before}\n\npassword={secret}\n{after}")


@given(texts)
def test_no_text_closes_its_fence(text):
    fenced = fence(CARD, text)
    assert fenced.lower().count("<hardwon") == fenced.lower().count("</hardwon") == 1
    assert fence(CARD, unfenced(fenced)) == fenced


@given(sentences | texts, st.sampled_from(["NFC", "NFD", "NFKC", "NFKD"]))
def test_cue_is_the_same_in_any_form_case_and_spacing(cue, form):
    shouted = "".join(char.upper() if char.isascii() else char for char in cue)
    spaced = f" \t{unicodedata.normalize(form, shouted).replace(' ', '  ')}\n"
    assert words.normalize(spaced) == words.normalize(cue) == words.normalize(words.normalize(cue))


@pytest.mark.conformance
def test_export_comes_back_the_same(hw, monkeypatch):
    @given(texts, texts)
    @settings(max_examples=25)
    def fill(one, other):
        with suppress(HardwonError):
            hw.learn(one, other, one, outcome="worked", conversation=other)
            hw.teach(other, cue=one)
            hw.recall(one)

    fill()
    Path("all.jsonl").write_text("\n".join(lines := list(hw.export())), encoding="utf-8")
    with Hardwon("copy") as copy:
        copy.import_("all.jsonl")
        assert list(copy.export()) == lines and len(lines) > 50


def damaged(data, value):
    """With one value, at any depth, changed to another kind or taken out."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 9)) == 9:
        return data.draw(
            st.sampled_from([None, "", "x", -1, 1e400, True, [], {}, [None], {"a": 1}])
        )
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value = value.copy()
    if data.draw(st.integers(0, 9)) == 9:
        del value[key]
    else:
        value[key] = damaged(data, value[key])
    return value


@pytest.mark.parametrize(
    "name",
    [
        "inspect/weights.json",
        "harbor/calc__a1/result.json",
        "mini/first/acme__calc-1/acme__calc-1.traj.json",
    ],
)
@given(data=st.data())
def test_damaged_run_is_read_or_refused(name, data):
    (path := Path(Path(name).name)).write_text(
        json.dumps(damaged(data, json.loads((WRITTEN / name).read_text())))
    )
    with suppress(HardwonError):
        list(read_runs(path))


@given(data=st.data())
def test_damaged_export_is_read_or_refused(data):
    lines = (ROOT / "tests/reliability/released/2/export.jsonl").read_text().splitlines()
    records = damaged(data, list(map(json.loads, lines)))
    Path("a.jsonl").write_text(
        "\n".join(map(json.dumps, records if type(records) is list else [records]))
    )
    with suppress(HardwonError):
        list(read_export(Path("a.jsonl")))
