import json
from pathlib import Path

import pytest

from hardwon import Hardwon, InputError
from tests.support.episodes import bytes_in
from tests.support.runs import PASSED, reflect, step, transcript, write_run


def test_prefix_gets_the_full_ids(cli, monkeypatch):
    monkeypatch.setenv("HARDWON_RUNS_DIR", "elsewhere")
    write_run(Path("elsewhere/nightly-1"))
    write_run(Path("nightly-2"))
    cli("runs", "import", "nightly-2")

    assert "nightly-1, nightly-2" in cli("lessons", "reflect", "night", code=1).stderr
    assert "no run '../nightly-2'" in cli("runs", "show", "../nightly-2", code=1).stderr
    assert {run["id"] for run in cli.json("runs", "list")} == {"nightly-1", "nightly-2"}
    assert "bob: failed, exit code 1" in cli("runs", "show", "nightly-1").stdout


def test_runs_and_evidence_outlive_their_folders_and_travel_in_an_export(modelled, store, server):
    found = reflect(modelled, store, server)
    (store / "runs" / "r1" / "run.json").unlink()
    Path("all.jsonl").write_text("\n".join(modelled.export()))

    with Hardwon("other") as other:
        other.import_("all.jsonl")
        assert list(other.export()) == list(modelled.export())
        assert PASSED in other.get_run("r1").steps[0].attempts[0].transcript
        assert other.reflect("r1").steps[0].lesson_id == found.lesson_id
    assert bytes_in(Path("other/reflections")).count(b"utf-8-sig") > 1


def test_export_cannot_name_a_file_outside_the_store(modelled, store, server):
    reflect(modelled, store, server)
    Path("all.jsonl").write_text("\n".join(modelled.export()).replace('"brief.md"', '"../../x.md"'))
    with Hardwon("other") as other, pytest.raises(InputError, match="plain names"):
        other.import_("all.jsonl")


def test_harness_text_is_hashed_and_what_is_missing_stays_unknown(hw, store):
    attempts = [{"worker": "ann", "harness": {"system prompt": "Be terse about herons."}}]
    [run] = hw.import_runs(write_run(Path("r1"), step(attempts=attempts)))
    [attempt] = run.steps[0].attempts
    assert (attempt.verdict, attempt.exit_code) == ("unknown", None)
    assert len(attempt.harness["system prompt"]) == 64
    assert b"herons" not in bytes_in(store)


def test_ids_never_become_paths(hw, store):
    outputs = {"..-..-x__a.output": "passed it", "..-..-x__b.output": "failed it"}
    attempts = [{"worker": "a", "exit_code": 0}, {"worker": "b", "exit_code": 1}]
    write_run(Path("r1"), files=outputs)
    given = {"id": "../up", "steps": [step("../../x", attempts=attempts)]}
    Path("r1/run.json").write_text(json.dumps(given))
    hw.import_runs("r1")

    [found] = hw.reflect("../up", dry_run=True).steps

    assert Path(found.evidence_dir).resolve().parent == store / "reflections"
    assert sorted(path.name for path in Path(found.evidence_dir).iterdir()) == sorted(found.files)


def test_link_out_of_a_run_folder_is_refused(hw):
    Path("private").write_text("my notes")
    write_run(Path("r1"))
    Path("r1/csv__ann.output").symlink_to("../private")
    with pytest.raises(InputError, match="leads out"):
        hw.import_runs("r1")


def test_run_may_grow_but_not_replace_another(hw):
    hw.import_runs(write_run(Path("r1"), step(status="running")))
    hw.import_runs(write_run(Path("r1"), step(), step("more")))
    with pytest.raises(InputError, match="Another run is stored as r1"):
        hw.import_runs(write_run(Path("r1"), step("other")))
    assert [(s.id, s.status) for s in hw.get_run("r1").steps] == [
        ("csv", "finished"),
        ("more", "finished"),
    ]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([step(attempts=[{"worker": "a", "verdict": "ok"}])], r"steps\[0\].attempts\[0\].verdict"),
        ([step(attempts=[{"worker": "a", "exitcode": 0}])], "exitcode"),
        ([step(attempts=[{"worker": "a"}, {"worker": "a"}])], "worker 'a' is given 2 times"),
        ([step(), step()], "step 'csv' is given 2 times"),
    ],
)
def test_bad_run_is_named_and_nothing_is_half_imported(hw, steps, cause):
    write_run(Path("all/good"))
    write_run(Path("all/wrong"), *steps)
    with pytest.raises(InputError, match=f"wrong/run.json.*{cause}"):
        hw.import_runs("all")
    assert hw.runs() == []


@pytest.mark.parametrize("save", ["{}\r{}\r", "\ufeff{}\r\n{}", "[\n {},\n {}\n]"])
def test_transcript_reads_alike_however_it_was_saved(hw, save):
    clean = transcript("One.", "Two.")
    write_run(Path("r1"), files={"csv__ann.transcript.jsonl": save.format(*clean.splitlines())})
    hw.import_runs("r1")
    assert hw.get_run("r1").steps[0].attempts[0].transcript.strip() == clean.strip()


def test_half_written_run_spoils_no_other(cli, store):
    for name in ("good", "half"):
        write_run(store / "runs" / name)
    (store / "runs/half/run.json").write_text('{"steps": [')
    assert "half  can't be read" in cli("runs", "list").stdout
    assert "ann: passed" in cli("runs", "show", "good").stdout
    assert "not valid JSON" in cli("runs", "show", "half", code=1).stderr
