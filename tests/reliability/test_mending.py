"""A store in which version 0.1.0 made its mistakes opens whole, and they are mended."""

import shutil
from pathlib import Path

import pytest

from tests.support.faulty import AGREED, AVOID, REGISTERS, SECRET, USE, write_registers
from tests.support.outside import tool
from tests.support.postgres import restore
from tests.support.stored import at_rest

FAULTY = Path(__file__).with_name("faulty")


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, store):
    if request.param == "sqlite":
        store.mkdir()
        shutil.copy(FAULTY / "hardwon.db", store)
        return store
    restore(
        url := request.getfixturevalue("postgres"), FAULTY / "postgres.sql", tool("postgres/bin")
    )
    return url


def by_text(hw):
    return {lesson.text: lesson for lesson in hw.lessons()}


def test_lesson_that_its_episodes_contradict_is_a_candidate_again(hw):
    lessons = by_text(hw)

    assert (len(lessons), len(hw.episodes())) == (10, 5)
    assert (lessons[USE].status, lessons[AGREED].status) == ("candidate", "active")
    assert "don't agree" in lessons[USE].held
    card = hw.recall("deploy Kelvaro again").card
    assert AVOID in card and USE not in card.partition(AVOID)[0] and "2 times" not in card


def test_person_who_activates_it_again_has_the_last_word(hw, cli):
    hw.activate(by_text(hw)[USE].id)
    assert cli.json("lessons", "show", by_text(hw)[USE].id)["status"] == "active"


def test_importing_again_mends_what_was_misread_and_keeps_what_the_user_did(hw):
    write_registers()
    before = by_text(hw)

    assert all(hw.import_(name).mended for name in REGISTERS)

    active = {text: x for text, x in by_text(hw).items() if x.status == "active"}
    assert "Never do these: Restart Brastow at noon." in active
    assert "Restart Brastow at noon." not in active
    assert [text for text in active if "Pellam" in text] == [
        "Only Priya may skip the Pellam audit."
    ]
    assert not any(word in text for text in active for word in ("Ombrel", "Sundry"))
    assert "Always ship with the old script" not in active
    assert "7" in hw.recall("what is the Quelda retry limit?").card
    assert active["Indent with tabs in the old scripts"].paths == ("legacy/**",)
    assert all(hw.get(lesson.id).text == text for text, lesson in before.items())
    again = [hw.import_(name) for name in REGISTERS]
    assert [(done.added, done.mended) for done in again] == [(0, 0)] * 3


def test_old_id_stays_with_its_text_and_another_case_is_another_lesson(hw):
    old = by_text(hw)["Clean up with `git branch -d`."]

    assert hw.teach("Clean up with `git branch -D`.").id != old.id
    assert hw.teach(old.text).id == old.id


def test_doctor_finds_a_stored_secret_and_forget_erases_it(hw, cli, address, store):
    holder = next(lesson for lesson in hw.lessons() if SECRET in lesson.text)
    told = cli("doctor").output
    assert holder.id in told and "forget --secrets" in told and SECRET not in told

    assert SECRET not in cli("forget", "--secrets", "--yes").output

    assert SECRET.lower().encode() not in at_rest(address, store)
    assert "AZURE_OPENAI_KEY=[REDACTED]" in hw.recall("set up Tindrel staging").card
    assert (len(hw.lessons()), len(hw.episodes())) == (10, 5)
    assert "forget --secrets" not in cli("doctor").output
