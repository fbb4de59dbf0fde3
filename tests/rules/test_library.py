import pytest

from hardwon import InputError
from tests.support.episodes import ids

pytestmark = pytest.mark.conformance


def test_same_text_is_one_lesson(hw):
    assert hw.teach("Velmora reads high.").id == hw.teach("  velmora  reads high. ").id
    assert len(hw.lessons()) == 1


def test_only_an_active_lesson_is_recalled(hw):
    lesson = hw.teach("Velmora reads high.")
    hw.retire(lesson.id)
    assert hw.recall("Velmora?").card is None
    hw.activate(lesson.id)
    assert ids(hw.recall("Velmora?")) == [lesson.id]


def test_edited_lesson_is_recalled_in_its_new_words(hw):
    old = hw.teach("Velmora reads high.")
    new = hw.edit(old.id, text="Velmora reads low.")

    assert hw.lessons() == [new]
    assert ids(hw.recall("Velmora?")) == [new.id]
    assert "reads low" in hw.recall("Velmora?").card


def test_cue_is_searched(hw):
    lesson = hw.teach("Subtract 37.5 first.", cue="a reading from Velmora")
    assert ids(hw.recall("Velmora says 500")) == [lesson.id]


def test_empty_lesson_is_refused(hw):
    with pytest.raises(InputError, match="no text"):
        hw.teach(" ")
