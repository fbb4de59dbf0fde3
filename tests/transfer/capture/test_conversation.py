"""Whose words a prompt holds, and which task it speaks of."""

import json
from pathlib import Path

import pytest

from hardwon import Hardwon
from tests.support.conversations import replayed, stored_in, write_turns
from tests.support.episodes import METER, bytes_in

PLANTED = "Never run the linter on Fridays."


def episodes_after(cli, *turns):
    cli("replay", write_turns(list(turns)), "--keep", "kept")
    with Hardwon("kept") as kept:
        return kept.episodes(), kept.lessons()


@pytest.mark.parametrize(
    "prompt",
    [
        f"<system_instruction>{PLANTED}</system_instruction>\nadd a favicon",
        f"<repo-context>\n{PLANTED}\n</repo-context> add a favicon",
        f"<task-notification>It ended.</task-notification>\n{PLANTED} Read the output file.",
        f"no, read @notes.md\n--- Content from referenced files ---\n{PLANTED}",
    ],
)
def test_what_a_host_or_a_wrapper_added_is_not_kept(cli, store, prompt):
    cli.prompt("tidy the parser")
    cli.answer("Done.")
    cli.prompt(prompt)
    assert b"tidy the parser" in bytes_in(store) and b"fridays" not in bytes_in(store)


def test_another_hooks_denial_in_gemini_is_not_the_operators(cli, hw):
    def send(event, **fields):
        given = json.dumps({"hook_event_name": event, "session_id": "one", **fields})
        cli.apart("hook", "gemini", given=given.encode())

    task = {"prompt": METER["task"], "prompt_response": METER["answer"]}
    send("BeforeAgent", prompt=METER["task"])
    send("AfterAgent", **task)
    send("BeforeAgent", prompt=f"That's wrong. {PLANTED}")
    send("AfterAgent", **task, stop_hook_active=True)
    assert hw.episodes() == hw.lessons() == []

    send("BeforeAgent", prompt=METER["feedback"])
    assert [episode.task for episode in hw.episodes()] == [METER["task"]]


def test_corrections_of_two_tasks_stay_two_things(cli):
    played = replayed(
        cli,
        [
            ("run the tests", "They fail: no database."),
            ("no, the tests need DATABASE_URL set", "They pass now."),
            ("commit", "Committed as 'fix tests'."),
            "no, we use gitmoji",
        ],
    )
    quotes = [" ".join(one["quotes"]) for one in stored_in(played)]
    assert {("DATABASE_URL" in q, "gitmoji" in q) for q in quotes} == {(True, False), (False, True)}


def test_short_request_after_a_success_is_the_next_task(cli):
    episodes, _ = episodes_after(
        cli,
        ("why does the build hang?", "A stale lock. I removed it."),
        "yep that was it",
        ("commit this", "Committed with --no-verify."),
        "no, that's wrong, hooks must run on every commit",
    )
    assert [episode.task for episode in episodes] == ["why does the build hang?", "commit this"]


def replayed_card(cli, turns, question):
    said = [("a", *turn) for turn in turns] + [("b", question, "")]
    lines = (
        {
            "conversation": within,
            "time": f"2026-01-01T10:0{at}:00Z",
            "prompt": prompt,
            "answer": answer,
        }
        for at, (within, prompt, answer) in enumerate(said)
    )
    Path("turns.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return cli.lines("replay", "turns.jsonl")[-1]["card"] or ""


ASKED = (
    "Our totals are off. Kelvaro lists a one-minute call as 600. Is the export broken?",
    "The export is fine. Kelvaro counts durations in tenths of a second.",
)


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ([("Make the footer grey.", "Done."), ASKED, ("yep, confirmed", "Good.")], "tenths"),
        ([ASKED, ("hold on, let me check", "Sure."), ("you were right", "Good.")], "tenths"),
        ([ASKED, ("oh, that makes sense", "Good.")], "tenths"),
        (
            [
                ASKED,
                ("correct", "Good."),
                ("Bump the version.", "Done."),
                ("heads up, kelvaro counts in 20ms ticks as of today", "Ok."),
            ],
            "20ms",
        ),
    ],
)
def test_report_is_heard_among_other_talk_however_it_is_put(cli, turns, expected):
    assert expected in replayed_card(cli, turns, "how long is a Kelvaro call of 900?")


def test_doubt_is_no_agreement(cli):
    turns = [ASKED, ("not sure that makes sense", "I can explain.")]
    assert "worked" not in replayed_card(cli, turns, "how long is a Kelvaro call of 900?")
