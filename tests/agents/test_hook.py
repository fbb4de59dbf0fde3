import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.command import card_in
from tests.support.episodes import ABOUT_METER, BUILD, DESCRIPTION, METER, judgement
from tests.support.outside import processes_naming, wait_until


def exchange(cli, task, answer, **fields):
    cli.prompt(task, **fields)
    cli.answer(answer, **fields)


def transcript(path, *records):
    lines = (json.dumps({"type": r, "message": {"content": content}}) for r, content in records)
    path.write_text("\n".join(lines) + '\n{"type": "torn')
    return str(path)


def test_correction_is_on_the_card_of_the_next_conversation(cli):
    exchange(cli, METER["task"], METER["answer"])
    notice = cli.prompt(METER["feedback"])["systemMessage"]

    assert "hardwon undo" in notice and "\n" not in notice
    assert METER["feedback"] in card_in(cli.prompt(ABOUT_METER, session="two"))


def test_long_thread_keeps_the_original_task(cli, hw):
    exchange(cli, BUILD["task"], "Clear the cache.")
    exchange(cli, "still broken", "Shall I change the linker's flags?")
    exchange(cli, "yes", BUILD["answer"])
    cli.prompt("that was it")

    [episode] = hw.episodes()
    assert (episode.task, episode.answer) == (BUILD["task"], BUILD["answer"])
    assert [setback.answer for setback in episode.setbacks] == ["Clear the cache."]


def test_message_can_be_a_report_and_a_request(cli, hw):
    hw.learn(**METER)
    exchange(cli, BUILD["task"], BUILD["answer"])

    reply = cli.prompt("That fixed it. Now, what does Velmora really use at 500?")

    assert "(worked)" in reply["systemMessage"]
    assert "37.5" in card_in(reply)


def test_correction_after_an_interruption_is_paired_with_that_turn(cli, hw, tmp_path):
    exchange(cli, BUILD["task"], BUILD["answer"])
    cli.prompt("add lodash to the web app")
    path = transcript(
        tmp_path / "t.jsonl",
        ("assistant", [{"type": "text", "text": BUILD["answer"]}]),
        ("user", "add lodash to the web app"),
        ("assistant", [{"type": "tool_use", "name": "Bash", "input": {"command": "npm i lodash"}}]),
        ("user", [{"type": "text", "text": "[Request interrupted by user]"}]),
    )

    cli.prompt("no, that's wrong, we use pnpm here", transcript_path=path)

    [episode] = hw.episodes()
    assert (episode.task, episode.answer) == ("add lodash to the web app", "(Bash: npm i lodash)")


def test_parallel_conversations_stay_apart(cli, hw):
    exchange(cli, METER["task"], METER["answer"], session="a")
    exchange(cli, BUILD["task"], BUILD["answer"], session="b")
    cli.prompt(METER["feedback"], session="a")
    assert [episode.task for episode in hw.episodes()] == [METER["task"]]


def test_slow_work_is_left_to_one_background_process(cli, hw, store, server):
    server.says({**DESCRIPTION, **judgement(), "outcome": "corrected"})
    exchange(cli, METER["task"], METER["answer"])

    cli.prompt(METER["feedback"], "--model", "openai-compatible:scripted")

    wait_until(lambda: hw.episodes()[0].structure and not processes_naming(store))
    assert [row["enriched"] for row in hw.log() if "enriched" in row] == [1]


@pytest.mark.parametrize(
    ("arguments", "given", "cause"),
    [
        (["claude-code"], b"", "not valid JSON"),
        (["claude-code"], b"[]", "not a JSON object"),
        (["claude-code"], b'{"hook_event_name": "UserPromptSubmit"}', "has no prompt"),
        (["claude-code", "--what"], b"{}", "--what"),
        (["emacs"], b"{}", "no agent 'emacs'"),
    ],
)
def test_bad_input_exits_0_and_leaves_a_trace(cli, store, arguments, given, cause):
    done = cli.apart("hook", *arguments, given=given, HARDWON_STORE=str(store))

    assert (done.returncode, done.stdout) == (0, b"")
    assert cause in (store / "faults.log").read_text()


def test_locked_store_still_gives_its_card(cli, hw, store):
    hw.learn(**METER)
    with closing(sqlite3.connect(store / "hardwon.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        reply = cli.prompt(ABOUT_METER)

    assert "37.5" in card_in(reply)
    assert "locked" in (store / "faults.log").read_text()


def test_corrupt_store_does_not_block_the_turn(cli, store):
    store.mkdir()
    (store / "hardwon.db").write_text("rubbish" * 100)

    assert cli.prompt(ABOUT_METER) == {}
    assert "corrupt" in (store / "faults.log").read_text()
