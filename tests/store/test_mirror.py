import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from hardwon import Hardwon, InputError, StoreError
from tests.support.episodes import bytes_in, ids
from tests.support.runs import CUE, LESSON, reflect, write_run


def front_matter(path):
    _, head, text = path.read_text().split("---\n")
    return json.loads(head), text.strip()


def test_reflected_lesson_is_a_candidate_in_a_file_that_is_written_once(modelled, store, server):
    id = reflect(modelled, store, server).lesson_id
    path = store / "lessons" / f"{id}.md"
    head, text = front_matter(path)
    assert (head["status"], head["support"], head["contradict"]) == ("candidate", 1, 0)
    assert (head["cue"], head["lesson"], text) == (CUE, LESSON, LESSON)
    assert [head["source"][key] for key in ("run", "step", "workers")] == [
        "r1",
        "csv",
        ["ann", "bob"],
    ]
    assert {"worker": "ann", "input": "tools", "hash": "0a0b0c0d"} in head["source"]["harness"]
    written = path.stat().st_mtime_ns

    twin = reflect(
        modelled,
        store,
        server,
        "r2",
        cue=f" {CUE.upper().replace('CSV', 'ＣＳＶ')}\n",
        lesson="Mind the BOM.",
    )
    with Hardwon(store) as plain:
        assert plain.recall(CUE).matches == ()
        plain.activate(id)
        assert ids(plain.recall(CUE)) == [id]

    assert (twin.result, twin.lesson_id) == ("observation", id)
    assert list((store / "lessons").iterdir()) == [path]
    assert path.stat().st_mtime_ns == written
    assert "| active | 2 | 0 |" in (store / "INDEX.md").read_text()
    journal = map(json.loads, (store / "observations.jsonl").read_text().splitlines())
    assert [line["assessment"] for line in journal] == ["support", "active"]


def test_accepted_lesson_waits_for_review_when_contradictions_exceed_support(
    modelled, store, server, cli
):
    id = modelled.activate(reflect(modelled, store, server).lesson_id).id
    states = []
    for run in ("r2", "r3"):
        reflect(modelled, store, server, run, assessment="contradict", lesson="It was not the BOM.")
        shown = cli.json("lessons", "show", id)
        states.append((shown["status"], shown["support"], shown["contradict"]))
    assert states == [("active", 1, 1), ("active", 1, 2)]
    assert [one["topic"] for one in cli.json("review")] == ["contradicted"]


def test_folder_gives_the_same_lessons_and_counts_elsewhere(modelled, store, server, cli):
    modelled.activate(reflect(modelled, store, server).lesson_id)
    reflect(modelled, store, server, "r2")
    reflect(modelled, store, server, "r3", assessment="contradict")
    modelled.edit(modelled.teach("Old words.").id, text="New | words\n---\nwith a rule.", pin=True)
    modelled.retire(modelled.teach("Use tabs.").id)
    cli("export", "--folder", "shared-lessons")

    for at, folder in enumerate(["shared-lessons", "shared-lessons/lessons", store]):
        with Hardwon(f"other-{at}", namespace="team") as other:
            other.import_(folder)
            assert other.import_(folder).added == 0
            assert [replace(x, namespace="default") for x in other.lessons()] == modelled.lessons()


def test_two_stores_merge_their_counts_through_a_folder(modelled, store, server):
    id = reflect(modelled, store, server).lesson_id
    modelled.export_folder("team")
    with Hardwon("other", "openai-compatible:m") as other:
        other.import_("team")
        reflect(other, Path("other"), server, "theirs")
        other.export_folder("team")
    reflect(modelled, store, server, "ours")

    with pytest.raises(InputError, match="Import the folder first"):
        modelled.export_folder("team")
    modelled.import_("team")
    assert modelled.get(id).support == 3


def test_file_that_is_edited_by_hand_proposes_a_new_version(hw):
    id = hw.teach("Deploy on Tuesdays.").id
    hw.export_folder("team")
    path = Path("team/lessons", f"{id}.md")
    path.write_text(
        path.read_text().replace("Tuesdays.\n", "Mondays.\n"), "utf-8-sig", newline="\r\n"
    )
    hw.import_("team")
    assert hw.get(id).text == "Deploy on Tuesdays."
    hw.activate(hw.lessons()[-1].id)
    assert [(x.id, x.text, x.version) for x in hw.lessons()] == [(id, "Deploy on Mondays.", 2)]
    assert hw.export_folder("team") == 1


def test_export_leaves_someone_elses_index_alone(hw):
    Path("INDEX.md").write_text("# My book")
    with pytest.raises(InputError, match="not hardwon's"):
        hw.export_folder(".")
    assert Path("INDEX.md").read_text() == "# My book"


def test_mirror_heals_on_the_next_write(hw, store):
    lost, torn = (store / "lessons" / f"{hw.teach(text).id}.md" for text in ("One.", "Two."))
    hw.retire(lost.stem)
    before = {path: path.read_text() for path in (lost, torn, store / "observations.jsonl")}
    lost.unlink()
    torn.write_text("---\n{")
    (store / "observations.jsonl").write_text('{"id": "ha')

    hw.teach("Three.")

    assert {path: path.read_text() for path in before} == before


def test_writers_queue_and_the_lock_dies_with_its_process(store, monkeypatch):
    def teach(n):
        with Hardwon(store) as hw:
            hw.teach(f"Rule {n}.")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(teach, range(8)))
    assert (store / "INDEX.md").read_text().count("| active |") == 8

    monkeypatch.setattr("hardwon.store.workspace._LOCK_TIMEOUT", 0.1)
    hold = "import filelock, sys\nwith filelock.FileLock(sys.argv[1]): print(flush=True); input()"
    command = [sys.executable, "-c", hold, store / "lessons.lock"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(StoreError, match=r"has held .*lessons.lock.* nothing was changed"):
            teach(8)
        holder.kill()
    teach(9)
    assert len(list((store / "lessons").iterdir())) == 9


def test_forgetting_reaches_the_mirror_and_the_evidence(modelled, store, server):
    id = reflect(modelled, store, server, lesson="Quillfeather files need care.").lesson_id
    reflect(modelled, store, server, "r2", lesson="Quillfeather files, again.")
    modelled.reflect(write_run(store / "runs" / "r3"), dry_run=True)
    modelled.export_folder("team")

    modelled.forget(id)

    assert b"quillfeather" not in bytes_in(store)
    assert modelled.import_("team").forgotten == 1
    modelled.export_folder("team")
    assert b"quillfeather" not in bytes_in(Path("team"))


def test_teammates_edit_travels_and_is_not_overwritten(hw):
    id = hw.teach("Deploy on Tuesdays.").id
    hw.export_folder("team")
    with Hardwon("other") as other:
        other.import_("team")
        other.edit(id, cue="any deploy", target="rules")
        other.export_folder("team")

    with pytest.raises(InputError, match="Import the folder first"):
        hw.export_folder("team")
    hw.import_("team")
    hw.activate(hw.lessons()[-1].id)  # it is a proposal, since the lesson was taught here
    assert (hw.get(id).cue, hw.get(id).target) == ("any deploy", "rules")


def test_large_library_is_patched_to_what_a_whole_mirror_would_be(hw, store, monkeypatch):
    monkeypatch.setattr("hardwon.store.mirror._LARGE", 8)
    first, second, third, *_ = (hw.teach(f"Rule {n}.").id for n in range(6))
    (untouched := store / "lessons" / f"{third}.md").unlink()

    hw.retire(first)
    hw.edit(second, text="A | new rule.")
    hw.teach("Another.", pin=True)

    assert not untouched.exists()
    mirrored = [*store.glob("lessons/*"), store / "INDEX.md", store / "observations.jsonl"]
    patched = list(map(Path.read_text, mirrored))
    (store / "INDEX.md").unlink()
    hw.retire(first)  # it changes nothing, but finds the mirror damaged and writes it whole
    assert untouched.exists() and list(map(Path.read_text, mirrored)) == patched
    untouched.unlink()
    hw.forget(first)
    assert untouched.exists() and first not in (store / "INDEX.md").read_text()
