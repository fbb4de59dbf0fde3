import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.command import card_in, notices_in
from tests.support.episodes import ABOUT_METER, BUILD, DESCRIPTION, METER, judgement
from tests.support.outside import processes_naming, wait_until


def exchange(cli, task, answer, **fields):
    cli.prompt(task, **fields)
    cli.answer(answer, **fields)


def transcript(path, *records):
    lines = (json.dumps({"type": r, "message": {"content": content}}) for r, content in records)
    path.write_text("\n".join(lines) + '\n{"type": "torn')
    return str(path)


def test_embedder_is_found_under_the_hubs_older_variable(cli, hw, monkeypatch):
    hw.learn(**METER)
    monkeypatch.setenv("HUGGINGFACE_HUB_CACHE", os.environ["HF_HUB_CACHE"])
    monkeypatch.delenv("HF_HUB_CACHE")

    cli.prompt(ABOUT_METER)

    [lookup] = [row for row in hw.log() if row["event"] == "lookup"]
    assert lookup["degraded"] is None


def test_correction_is_on_the_card_of_the_next_conversation(cli):
    exchange(cli, METER["task"], METER["answer"])
    notice = cli.said(METER["feedback"])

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

    assert "(worked)" in notices_in(reply, cli.settled().answer("462.5"))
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


def test_card_and_pin_are_shown_once_until_the_context_is_compacted(cli, hw):
    hw.learn(**METER)
    hw.teach("We use pnpm, never npm.", pin=True)
    first, second = (card_in(cli.prompt(ABOUT_METER)) for _ in range(2))
    assert "37.5" in first and "pnpm" in first and second is None
    assert "pnpm" in card_in(cli.prompt("add lodash", session="other"))

    cli.hook("PostCompact")
    assert card_in(cli.prompt(ABOUT_METER)) == first


def test_hook_that_fires_twice_captures_once(cli, hw):
    cli.prompt(METER["task"])
    cli.answer(METER["answer"])
    for _ in range(2):
        cli.prompt(METER["feedback"])
    assert [episode.parts for episode in hw.episodes()] == [tuple(METER.values())]


def test_automatic_message_and_a_tools_error_are_no_reports(cli, hw):
    cli.prompt(METER["task"])
    cli.answer(METER["answer"])
    cli.prompt(METER["feedback"], is_automatic=True)
    cli.hook("PostToolUseFailure", error=METER["feedback"])
    assert hw.episodes() == []


def test_past_the_daily_budget_the_local_judge_answers(cli, hw, server):
    Path("hardwon.toml").write_text("hook_daily_calls = 1")
    server.says(judgement({"id": hw.learn(**METER).episode.id}))

    cards = [
        card_in(cli.prompt(ABOUT_METER, "--model", "openai-compatible:m", session=s)) for s in "ab"
    ]

    assert ["Verdict apply" in card for card in cards] == [True, False]
    assert len(server.requests) == 1
    assert "budget of 1" in cli.json("doctor")["lookups"][-1]["degraded"]


def test_answer_to_a_hosts_message_does_not_replace_the_answer_that_is_corrected(cli, hw):
    cli.prompt(METER["task"])
    cli.answer(METER["answer"])
    cli.prompt("<task-notification>The build ended.</task-notification>")
    cli.answer("The background build is green.")
    cli.prompt(METER["feedback"])
    assert hw.episodes()[0].answer.startswith(METER["answer"])


def test_error_above_a_long_stack_trace_is_looked_up(cli, hw):
    hw.learn(**METER)
    error = "cannot read the Velmora meter\n" + "  at read (lib/x.js:12)\n" * 200
    assert "37.5" in card_in(cli.hook("PostToolUseFailure", error=error))
