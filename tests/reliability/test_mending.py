"""A store in which version 0.1.0 made its mistakes opens whole, and none of them does harm."""

import re
import shutil
from pathlib import Path

import pytest

from tests.support.faulty import AVOID, SECRET, USE, write_registers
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


def test_lesson_does_not_hide_a_later_episode_that_it_was_wrongly_built_on(hw):
    assert (len(hw.lessons()), len(hw.episodes())) == (10, 5)
    card = hw.recall("deploy Kelvaro again").card
    assert card.index(AVOID) < card.index(USE)


def test_importing_again_brings_back_nothing_that_the_user_put_away(hw):
    write_registers()
    assert hw.import_("never.md").forgotten == 1
    active = [text for text, lesson in by_text(hw).items() if lesson.status == "active"]
    assert "Never do these: Restart Brastow at noon." in active
    assert [text for text in active if re.search("Ombrel|Sundry|Pellam", text)] == [
        "Only Priya may skip the Pellam audit."
    ]


@pytest.mark.parametrize(
    ("name", "register", "forgotten"),
    [
        ("a.csv", "system,lesson,value\nQuelda,Set the retry limit,7\n", "Set the retry limit"),
        ("b.md", "Rotate the Ombrel keys.\nWhy: they leak.\n", "Rotate the Ombrel keys."),
        (
            "c.md",
            "# Slow export\n\n## Problem\n\nOmbrel hangs.\n\n## Fix\n\nPage it.\n",
            "Problem\n\nOmbrel hangs.",
        ),
        (
            "d.md",
            "## Tips\n- [t-1] helpful=2 harmful=0 :: Page it.\n",
            "[t-1] helpful=2 harmful=0 :: Page it.",
        ),
    ],
)
def test_forgotten_passage_stays_out_however_its_file_is_now_read(hw, name, register, forgotten):
    hw.forget(hw.teach(forgotten).id)
    Path(name).write_text(register)
    imported = hw.import_(name)
    assert (imported.added, imported.forgotten) == (0, 1)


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
