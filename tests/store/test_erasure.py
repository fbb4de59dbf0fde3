"""Forgetting a text, wherever it stands."""

import json
from pathlib import Path

import pytest

from hardwon import InputError
from tests.support.episodes import ABOUT_METER, BUILD, METER, bytes_in
from tests.support.project import candidate
from tests.support.runs import PASSED, reflect, transcript, write_run
from tests.support.stored import at_rest

pytestmark = pytest.mark.conformance("served")

WORD = "zanzibarquokka"


@pytest.fixture
def is_kept(address, store):
    return lambda text=WORD: text.lower().encode() in at_rest(address, store)


def test_text_goes_from_every_record_and_the_rest_stays(hw, cli, is_kept):
    kept = hw.learn(**BUILD).episode
    hw.learn(**{**METER, "task": f"{METER['task']} Ask {WORD.title()}."})
    hw.edit(hw.teach(f"Quorvane opens with {WORD}.").id, text=f"Say {WORD} to open Quorvane.")
    cli.prompt(f"the word for the door is {WORD}")
    cli.answer(f"Noted: {WORD}.")
    hw.import_runs(write_run(Path("r1"), files={"csv__ann.transcript.jsonl": transcript(WORD)}))
    hw.recall(ABOUT_METER)

    told = cli("forget", "--text", "-", "--yes", given=f"{WORD}\n").output

    assert not is_kept() and WORD not in told and WORD not in "".join(hw.export())
    assert hw.get(kept.id) == kept and is_kept(ABOUT_METER)
    assert "37.5" in hw.recall(ABOUT_METER).card
    assert "Say [REDACTED] to open" in hw.recall("how do I open Quorvane?").card


def test_it_shows_what_it_will_touch_and_asks(hw, cli, is_kept):
    id = hw.teach(f"Quorvane opens with {WORD}.").id

    for no in ("n\n", ""):
        assert id in cli("forget", "--text", WORD, given=no, code=1).stderr
    assert cli.json("forget", "--text", WORD, code=1)["erased"] is False
    assert is_kept()

    cli("forget", "--text", WORD, given="y\n")
    assert not is_kept()
    assert "Nothing" in cli("forget", "--text", WORD).stdout


def test_text_is_found_under_escapes_and_where_the_ledger_cut_it(hw, is_kept):
    text = f'{WORD} "größer"'
    hw.teach(f"Quorvane sends {json.dumps({'say': text})}")
    hw.recall(f"{'Quorvane? ' * 49}{text}")

    hw.forget_text(text)

    assert not is_kept(WORD[:9])


def test_short_text_goes_only_as_a_whole_word(hw):
    hw.teach("Quorvane's report names a port.")
    hw.forget_text("port")
    assert [lesson.text for lesson in hw.lessons()] == ["Quorvane's report names a [REDACTED]."]
    with pytest.raises(InputError, match="at least 3"):
        hw.forget_text("a")


def test_import_does_not_bring_an_erased_lesson_back(hw, is_kept):
    Path("rules.md").write_text(f"- Quorvane opens with {WORD}.\n")
    hw.import_("rules.md")
    Path("backup.jsonl").write_text("\n".join(hw.export()))
    hw.forget_text(WORD)

    assert [hw.import_(name).added for name in ("rules.md", "backup.jsonl")] == [0, 0]
    assert not is_kept()


def test_imported_run_can_be_forgotten(hw, cli, is_kept):
    hw.import_runs(write_run(Path("r1"), files={"csv__ann.diff": WORD}))

    cli("runs", "forget", "r1")

    assert not is_kept() and hw.runs() == []
    with pytest.raises(InputError, match="no run"):
        hw.forget_run("r1")


def test_text_goes_from_a_runs_folder_and_its_evidence(modelled, server, store):
    reflect(modelled, store, server)

    modelled.forget_text("starts with a BOM")

    assert b"starts with a bom" not in at_rest(store, store)
    assert PASSED[-20:].encode() in at_rest(store, store / "reflections")


def test_forgotten_run_takes_its_evidence_and_names_its_lesson(modelled, server, store):
    lesson = reflect(modelled, store, server).lesson_id

    assert modelled.forget_run("r1").lessons_built_on_it == (lesson,)
    assert [path for path in store.glob("r*s/**/*") if path.is_file()] == []


def test_forgetting_one_names_what_says_the_same_and_how_to_erase_it(hw, cli):
    first, second = (hw.learn(**METER, conversation=c).episode.id for c in "ab")
    hw.learn(**BUILD)
    hw.consolidate()
    [lesson] = hw.lessons()

    told = cli("episodes", "forget", first).output
    assert second in told and lesson.id in told and "forget --text" in told
    assert hw.forget(lesson.id).still_said_by == (second,)


def test_forgetting_one_names_its_equal_whatever_its_status(hw):
    first = hw.teach("Never commit directly to the main branch.")
    second = hw.get(candidate(hw, "never commit directly to the main branch!"))
    hw.teach("Never deploy from the main branch.")
    hw.retire(second.id)
    assert hw.forget(first.id).still_said_by == (second.id,)


def test_forgetting_one_leaves_the_lookups_that_only_weighed_it(hw, cli, is_kept):
    id = hw.learn(**METER).episode.id
    hw.learn(**BUILD)
    hw.recall("why does ci-04 die while linking?")
    cli.prompt("so take 37.5 kWh off the April figure", session="other")

    hw.forget(id)

    assert is_kept("why does ci-04 die while linking?") and not is_kept("37.5 kWh")


def test_text_is_erased_from_every_field_of_the_ledger(cli):
    Path("Globex-notes.md").write_text("- Ask before each release.")
    cli("import", "Globex-notes.md")
    cli("forget", "--text", "Globex", "--yes")
    assert "Globex" not in cli("export").stdout + cli("log").stdout


@pytest.mark.parametrize("name", ["local.db", "inbox.db"])
def test_damaged_local_file_does_not_hold_up_an_erasure(cli, store, name):
    cli("teach", "Ask Globex before each release.")
    (store / name).write_bytes(b"Globex junk" * 500)
    cli("forget", "--text", "Globex", "--yes")
    assert b"globex" not in bytes_in(store)
