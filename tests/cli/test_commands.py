import json
import re
import subprocess
import sys

import pytest
import typer

from hardwon.cli.app import app
from tests.support.command import HARDWON
from tests.support.episodes import ABOUT_METER, BUILD, METER

LEARN = ["learn", *(part for key, text in METER.items() for part in (f"--{key}", text))]


def jsonl(path, *rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


def test_demo_learns_and_recalls_in_a_scratch_store(cli, store):
    done = cli.apart("demo")

    assert done.returncode == 0
    assert b"Match: episode" in done.stdout and b"<hardwon-briefing>" in done.stdout
    assert not store.exists()


def test_learn_and_recall_print_the_documented_json(cli):
    learned = cli.json(*LEARN)
    found = cli.json("recall", ABOUT_METER)

    assert (learned["outcome"], learned["duplicate"], learned["lesson"]) == (
        "corrected",
        False,
        None,
    )
    [match] = found.pop("matches")
    assert match.pop("why")
    assert match == {
        "id": learned["episode"]["id"],
        "kind": "episode",
        "verdict": "consider",
        "mapping": {},
    }
    assert "37.5" in found.pop("card")
    assert found.pop("lookup_id")
    assert found == {
        "skipped": None,
        "judge": "local",
        "degraded": None,
        "near_miss": None,
        "candidates": [],
        "briefing": None,
        "briefed": [],
    }


def test_learn_says_why_it_stored_nothing(cli):
    said = cli("learn", "--task", "t", "--answer", "a", "--feedback", "thanks").stdout
    assert said == "Nothing stored: it is a bare acknowledgement.\n"


def test_files_give_one_result_a_line(cli, tmp_path):
    reports = jsonl(tmp_path / "r.jsonl", METER, {**BUILD, "feedback": "ok"})
    messages = jsonl(tmp_path / "m.jsonl", {"message": ABOUT_METER}, {"message": ""})

    assert [line["outcome"] for line in cli.lines("learn", reports)] == ["corrected", "none"]
    assert [line["skipped"] for line in cli.lines("recall", "--each", messages)] == [None, "empty"]


def test_bad_line_stops_learn_before_anything_is_stored(cli, tmp_path):
    reports = jsonl(tmp_path / "r.jsonl", METER, {"task": "t", "answer": "a"})

    assert "r.jsonl line 2: no feedback" in cli.json("learn", reports, code=1)["error"]
    assert cli.json("episodes", "list") == []


def test_recall_reads_standard_input(cli):
    cli(*LEARN)
    assert "37.5" in cli("recall", "-", given=ABOUT_METER.encode("utf-16")).stdout


def test_lesson_can_be_looked_at_and_corrected(cli):
    old = cli.json("teach", "Velmora reads high.", "--cue", "meters")["id"]
    new = cli.json("lessons", "edit", old, "--text", "Velmora reads low.")["id"]
    assert "Velmora reads low." in cli("lessons", "show", new).stdout

    cli("lessons", "retire", new)
    assert cli.json("lessons", "list", "--status", "active") == []
    cli("lessons", "activate", new)
    assert [lesson["text"] for lesson in cli.json("lessons", "list")] == ["Velmora reads low."]

    cli("lessons", "forget", new)
    assert "was forgotten" in cli("lessons", "show", new, code=1).stderr


def test_episode_can_be_looked_at_and_undone(cli):
    id = cli.json(*LEARN)["episode"]["id"]

    assert id in cli("episodes", "list").stdout
    assert METER["feedback"] in cli.json("episodes", "show", id)["text"]
    assert "among the episodes" in cli("lessons", "forget", id, code=1).stderr
    assert cli.json("undo")["forgotten"] == [id]


def test_export_goes_to_a_file_or_standard_output(cli, tmp_path):
    cli(*LEARN)
    cli("export", "out.jsonl")
    assert cli("export").stdout == (tmp_path / "out.jsonl").read_text()
    assert cli.json("import", "out.jsonl", "--namespace", "other")["added"] == 1


def test_mode_and_log(cli):
    assert cli.json("mode", "--recall", "off")["recall"] == "off"
    cli("recall", ABOUT_METER)

    assert [row["event"] for row in cli.lines("log")] == ["mode", "skip"]
    assert 'reason="off"' in cli("log").stdout


@pytest.mark.parametrize(
    "wrong",
    ["learn --task t", "recall", "mode --capture shadow", "install emacs", "lessons edit x"],
)
def test_wrong_use_exits_2(cli, wrong):
    assert "Usage" in cli(*wrong.split(), code=2).stderr


def test_missing_file_is_an_error_with_no_traceback(cli):
    done = cli.apart("import", "missing.md")
    assert (done.returncode, done.stderr) == (
        1,
        b"hardwon: missing.md: No such file or directory.\n",
    )


@pytest.mark.parametrize("arguments", [["--help"], ["recall", "thanks"], ["hook", "claude-code"]])
def test_help_and_a_skipped_message_load_no_embedder_or_provider(arguments):
    event = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "thanks"}
    command = [sys.executable, "-X", "importtime", *HARDWON[1:], *arguments]
    done = subprocess.run(command, input=json.dumps(event), capture_output=True, text=True)

    assert done.returncode == 0
    assert "hardwon.hook" in done.stderr
    assert not any(heavy in done.stderr for heavy in ("onnxruntime", "pydantic_ai"))


def test_help_lists_each_command_once():
    printed = subprocess.check_output([*HARDWON, "--help"], text=True)
    listed = re.findall(r"(?m)^│ ([a-z]+) ", printed)
    assert sorted(listed) == sorted(typer.main.get_command(app).commands)
