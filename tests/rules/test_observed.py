"""Did it help? The answer from daily use."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from hardwon.core import clock

RULE = "never add emoji to commit messages"


def test_new_store_has_too_little_to_tell(cli):
    printed = cli("stats").stdout
    assert printed.startswith("It is too early to tell") and "is no experiment" in printed


@pytest.mark.conformance("served")
def test_repeat_of_a_shown_rule_is_offered_a_guard_and_stops_are_counted(cli, hw):
    id = hw.learn("commit", "Done.", RULE, conversation="a").rules[0].id
    hw.recall("commit the footer", conversation="b")
    for conversation in "bbc":
        hw.learn("commit", "Done.", RULE, conversation=conversation)
    hw.teach("Use pnpm.", on=["command:yarn"])
    for command in ("yarn", "pnpm i", "yarn add x", "yarn add x"):
        hw.check(command=command, conversation="d")

    seen = hw.stats().observed
    assert [(r.conversation, r.was_learned, r.was_shown) for r in seen.repeats] == [
        ("b", True, True),
        ("c", True, False),
    ]
    assert (seen.stopped, seen.heeded, seen.overridden) == (2, 0, 1) and seen.tokens_added > 0
    assert f"hardwon lessons edit {id} --on" in cli("stats").stdout


def test_imported_history_gives_the_before(cli, hw, monkeypatch):
    monkeypatch.setenv("HARDWON_EMBEDDER", "none")
    folder = Path.home() / ".pi/agent/sessions"
    folder.mkdir(parents=True)
    for day in range(12):
        time = clock.ago(timedelta(days=30 - day))
        prompts = [RULE, *(f"add page {day}.{number}" for number in range(9))]
        lines = [{"type": "session", "id": f"s{day}", "cwd": str(Path.cwd())}]
        lines += [{"timestamp": time, "message": {"role": "user", "content": p}} for p in prompts]
        (folder / f"{day}.jsonl").write_text("\n".join(map(json.dumps, lines)))
    cli("import", "--history", "pi", "--yes")
    for _ in range(100):
        hw.recall("ok")

    printed = cli("stats").stdout
    assert "11 times: 11 before it was learned, and 0 after." in printed
    assert "9.2 times before hardwon, and 0.0 since" in printed and printed.startswith("Yes")
    assert sum(week["prompts"] for week in cli.json("stats")["observed"]["weeks"]) == 220


def test_retiring_or_merging_a_rule_leaves_the_past_as_it_was(hw):
    other = "never put emoji in a commit's title"
    for words, conversation in ((RULE, "a"), (RULE, "b"), (other, "c"), (other, "d")):
        hw.learn("commit", "Done.", words, conversation=conversation)
    first, second = (hw.edit(x.id, on=[f"command:yarn {n}"]).id for n, x in enumerate(hw.lessons()))
    hw.check(command="yarn 1")

    def figures():
        seen = hw.stats().observed
        return seen.repeats, seen.weeks, {(x.id, x.tried, x.repeats_after) for x in seen.rules}

    before = figures()
    hw.merge(first, second)
    assert figures() == before and len(before[0]) == 2
    hw.retire(first)
    assert figures() == before


def test_week_with_no_prompts_is_shown_as_empty(hw):
    for days in (21, 0):
        with clock.set_to(clock.ago(timedelta(days=days))):
            hw.recall("ok")
    assert [week.prompts for week in hw.stats().observed.weeks] == [1, 0, 0, 1]
