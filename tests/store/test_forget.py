import pytest

from hardwon import InputError
from tests.support.episodes import ABOUT_METER, BUILD, METER, bytes_in

pytestmark = pytest.mark.conformance


def test_forget_leaves_no_byte_of_the_text(cli, hw, store):
    kept = hw.learn(**BUILD).episode
    cli.prompt(METER["task"])
    cli.answer(METER["answer"])
    cli.prompt(METER["feedback"])
    hw.recall(ABOUT_METER)
    assert b"velmora" in bytes_in(store)

    hw.forget(hw.episodes()[1].id)

    assert not any(word in bytes_in(store) for word in (b"velmora", b"elmora", b"374.5", b"march"))
    assert hw.episodes() == [kept]
    assert hw.recall("ci-04 dies linking").card


def test_forget_erases_a_lessons_earlier_versions(hw, store):
    old = hw.teach("Velmora reads high.")
    new = hw.edit(old.id, text="Velmora reads low.")

    assert hw.forget(new.id).forgotten == (old.id,)
    assert b"velmora" not in bytes_in(store)


def test_import_does_not_bring_it_back(hw, tmp_path):
    (tmp_path / "rules.md").write_text("- Velmora reads high.\n")
    hw.import_("rules.md")
    (tmp_path / "backup.jsonl").write_text("\n".join(hw.export()))
    hw.forget(hw.lessons()[0].id)

    assert [hw.import_(name).forgotten for name in ("rules.md", "backup.jsonl")] == [1, 1]
    assert hw.lessons() == []


def test_old_export_does_not_bring_its_text_back_into_the_ledger(hw, store, tmp_path):
    episode = hw.learn(**METER).episode
    hw.recall(METER["task"])
    (tmp_path / "backup.jsonl").write_text("\n".join(hw.export()))
    hw.forget(episode.id)

    hw.import_("backup.jsonl")

    assert b"velmora" not in bytes_in(store)


def test_undo_takes_back_the_last_capture_only(hw):
    first = hw.learn(BUILD["task"], "Clear the cache.", "still broken", conversation="c").episode
    hw.learn(**BUILD, conversation="c")

    hw.undo()
    assert hw.episodes() == [first]
    hw.undo()
    with pytest.raises(InputError, match="Nothing that was captured is left"):
        hw.undo()
