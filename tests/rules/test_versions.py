"""A lesson keeps its id, and all that it has earned, through any edit or merge."""

from pathlib import Path

import pytest

from hardwon import Hardwon, InputError
from tests.support.conversations import change, distill

pytestmark = pytest.mark.conformance("served")

TYPO, MENDED = "Use pnmp, never yarn.", "Use pnpm, never yarn."
MAIN, PUSH = "Never push to main.", "git push origin main"


def test_edit_keeps_the_id_the_counts_the_guard_the_pin_and_the_scope(hw):
    old = hw.teach(TYPO, pin=True, paths=["**"], on=["command:yarn"])
    hw.recall("add a dark theme", conversation="one")
    for name in "ab":
        hw.check(command=f"yarn {name}")

    new = hw.edit(old.id, text=MENDED)

    assert (new.id, new.version, new.wordings) == (old.id, 2, (TYPO, MENDED))
    assert (new.pinned, new.paths, new.triggers) == (True, old.paths, old.triggers)
    stats = hw.lesson_stats(old.id)
    assert (stats.fired, stats.times_shown) == (2, 1)


def test_conversation_is_told_of_an_edit(hw):
    id = hw.teach(TYPO, target="rules").id
    hw.recall("add a dark theme", conversation="one")
    hw.edit(id, text=MENDED)
    briefing = hw.recall("and a light one", conversation="one").briefing
    assert "Changed rule" in briefing and MENDED in briefing


def test_edits_are_undone_one_by_one(hw):
    id = hw.teach(TYPO, on=["command:yarn"]).id
    hw.edit(id, text=MENDED)
    hw.edit(id, on=[])

    assert hw.undo().restored == (id,)
    assert (hw.get(id).text, hw.check(command="yarn").action) == (MENDED, "stop")
    hw.undo()
    assert hw.get(id).text == TYPO


def test_edit_from_an_old_copy_is_refused_with_the_newer_text(hw):
    old = hw.teach(TYPO)
    hw.edit(old.id, text=MENDED)
    with pytest.raises(InputError, match=MENDED):
        hw.edit(old.id, text="Use bun.", version=old.version)
    assert hw.get(old.id).text == MENDED


def test_edit_into_another_lessons_words_offers_the_merge(hw):
    for _ in range(2):
        block = hw.teach(MAIN, pin=True, on=[f"command:{PUSH}"], action="block")
    other = hw.teach("Work on a branch.")
    with pytest.raises(InputError, match=f"lessons merge {block.id} {other.id}"):
        hw.edit(other.id, text=MAIN)
    assert [hw.get(x.id) for x in (block, other)] == [block, other]


def test_old_words_can_be_taught_again_beside_the_edited_lesson(hw):
    id = hw.teach("Use tabs.").id
    hw.edit(id, text="Use spaces.")
    again = hw.teach("Use tabs.")
    assert again.id != id and hw.get(id).text == "Use spaces."


def test_merge_loses_nothing_and_can_be_undone(hw, cli):
    keep = hw.teach(MENDED, target="rules", on=["command:yarn"])
    other = hw.teach("No npm here.", pin=True, on=["command:npm"], action="block")
    hw.check(command="npm i")

    merged = cli.json("lessons", "merge", keep.id, other.id)

    assert (merged["id"], merged["pinned"]) == (keep.id, True)
    assert [said["quote"] for said in merged["sayings"]] == [MENDED, "No npm here."]
    assert [hw.check(command=line).action for line in ("yarn", "npm i")] == ["stop", "block"]
    assert hw.lesson_stats(keep.id).fired == 3
    assert [x.id for x in hw.lessons()] == [keep.id] == [hw.get(other.id).id]

    hw.undo()
    assert {x.content for x in hw.lessons() if x.status == "active"} == {
        keep.content,
        other.content,
    }


@pytest.mark.parametrize("form", ["export", "folder"])
def test_no_version_of_a_forgotten_lesson_comes_back(hw, form):
    id = hw.teach("Ask Globex first.").id
    hw.export_folder("folder")
    Path("export").write_text("\n".join(hw.export()))
    hw.edit(id, text="Ask Initech first.")
    hw.forget(id)
    hw.import_(form)
    assert hw.lessons() == []


def test_versions_travel_in_a_folder_that_is_only_added_to(hw):
    def files():
        return {path: path.read_bytes() for path in Path("folder").rglob(f"{id}*.md")}

    id = hw.teach(TYPO).id
    hw.export_folder("folder")
    before = files()
    hw.edit(id, text=MENDED)
    hw.export_folder("folder")

    assert before and before.items() < files().items()
    with Hardwon("other") as other:
        other.import_("folder")
        assert other.get(id).wordings == (TYPO, MENDED)


def test_distiller_merges_its_own_rules(hw, address):
    said = "no mocks for the database. and no fakes for it either"
    added = (change("Use no mocks.", "no mocks"), change("Use no fakes.", "no fakes"))
    first, _ = distill(address, said, *added).lessons
    merge = {"action": "merge", "rule": 1, "others": [2], "text": "Use no mocks or fakes."}

    distill(address, "why is the page slow?", merge)

    [merged] = hw.lessons()
    assert (merged.id, merged.text, len(merged.sayings)) == (first.id, merge["text"], 2)


def test_distiller_only_proposes_a_merge_of_a_persons_rules(hw, cli, address):
    ids = [hw.teach(text, target="rules").id for text in ("Use no mocks.", "Use no fakes.")]
    distill(address, "why is the page slow?", {"action": "merge", "rule": 1, "others": [2]})
    assert [hw.get(id).version for id in ids] == [1, 1]

    [proposal] = cli.json("review")
    hw.activate(proposal["id"])
    assert [lesson.id for lesson in hw.lessons()] == ids[:1]
