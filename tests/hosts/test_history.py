import hashlib
import json
import re
from pathlib import Path

from tests.support.conversations import change, changes
from tests.support.episodes import ABOUT_METER, METER
from tests.support.project import git


def write_conversation(name, *turns, folder=None, end=""):
    dashed = re.sub(r"[^A-Za-z0-9]", "-", str(Path.cwd()))
    path = Path.home() / ".claude/projects" / dashed / f"{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    head = {
        "sessionId": name,
        "cwd": str(folder or Path.cwd()),
        "timestamp": "2025-03-04T05:06:07Z",
    }
    records = [{"type": "novelty", "message": 7}, ["a list"]]
    for at, text in enumerate(turns):
        records.append(
            {**head, "type": ("user", "assistant")[at % 2], "message": {"content": text}}
        )
    path.write_text("".join(json.dumps(record) + "\n" for record in records) + end)


def test_reports_are_shown_and_stored_only_on_confirmation(cli, hw):
    write_conversation("one", *METER.values(), end='{"type": "user", "mess')
    write_conversation("routine", "fix the typo", "Done.", "That worked.")
    write_conversation(
        "elsewhere", "Port of Zephra?", "80.", "No, wrong, it is 8443.", folder="/other"
    )

    assert "Velmora" in cli("import", "--history", "claude-code", given="n\n").stdout
    assert len(cli.json("import", "--history", "claude-code")["found"]) == 1
    assert hw.episodes() == []

    cli("import", "--history", "claude-code", given="y\n")
    [episode] = hw.episodes()
    assert (episode.parts, episode.created[:10]) == (tuple(METER.values()), "2025-03-04")
    assert "37.5" in hw.recall(ABOUT_METER).card

    hw.forget(episode.id)
    assert cli.json("import", "--history", "claude-code", "--yes") == {"found": [], "added": 0}


def test_correction_typed_in_a_refusal_is_found_and_a_fork_counts_once(cli):
    said = "The user doesn't want to proceed with this tool use. To tell you how, the user said:\n"
    refusal = [{"type": "tool_result", "is_error": True, "content": said + METER["feedback"]}]
    for name in ("one", "fork"):
        write_conversation(name, METER["task"], METER["answer"], refusal)
    [found] = cli.json("import", "--history", "claude-code")["found"]
    assert found["feedback"] == METER["feedback"]


def test_older_gemini_conversation_is_read(cli):
    folder = Path.home() / ".gemini/tmp" / hashlib.sha256(bytes(Path.cwd())).hexdigest() / "chats"
    folder.mkdir(parents=True)
    turns = zip(("user", "gemini", "user"), METER.values(), strict=True)
    whole = {"sessionId": "s", "messages": [{"type": by, "content": text} for by, text in turns]}
    (folder / "session-1.json").write_text(json.dumps(whole, indent=2))
    assert cli.json("import", "--history", "gemini", "--yes")["added"] == 1


def test_conversations_of_another_worktree_are_found(cli, monkeypatch):
    git("init", "-q", "main")
    git("-C", "main", "commit", "-q", "--allow-empty", "-m", "first")
    git("-C", "main", "worktree", "add", "-q", "../other")
    monkeypatch.chdir("other")
    write_conversation("one", *METER.values())
    monkeypatch.chdir("../main")
    assert cli.json("import", "--history", "claude-code", "--yes")["added"] == 1


def test_replay_tells_a_newcomer_what_they_would_have_taught(cli, store):
    assert "no conversations" in cli("replay", "--history", "claude-code", code=1).stderr
    write_conversation("one", "add lodash", "I ran npm.", "we use pnpm, not npm")
    assert "1 rule:\n  - we use pnpm, not npm" in cli("replay", "--history", "claude-code").stdout
    assert not store.exists()


def test_messages_are_distilled_once_and_only_on_confirmation(cli, hw, server):
    said = "why did you mock the database?"
    write_conversation("one", "test the importer", "Done.", said)
    server.says(changes(change("Don't mock the database.", "mock the database", message=2)))
    command = ("import", "--history", "claude-code", "--model", "openai-compatible:m")

    assert "2 messages to be distilled" in cli(*command, given="n\n").stderr
    assert server.requests == []
    for _ in range(2):
        cli(*command, "--yes")

    assert [lesson.text for lesson in hw.lessons()] == ["Don't mock the database."]
    assert sum("hardwon-messages" in request.text for request in server.requests) == 1
