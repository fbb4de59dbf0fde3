"""OpenCode, through a plugin that sends the hook the same events as Claude Code does."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from os.path import join

from hardwon.core.clock import stamp_at
from hardwon.core.errors import InputError
from hardwon.core.sqlite import file_uri
from hardwon.hosts import payloads
from hardwon.hosts.events import Event
from hardwon.hosts.host import Host, Record, Said, home_folder
from hardwon.hosts.instructions import down_to, existing, text_in
from hardwon.hosts.transcript import of_a_subagent, result, step, text_of

_PARTS = """
SELECT message.data, message.time_created, message.session_id, json_group_array(json(part.data))
FROM message JOIN (SELECT * FROM part WHERE session_id IN (
    SELECT id FROM session WHERE ?1 IN (id, parent_id)
) ORDER BY id) AS part
ON part.message_id = message.id GROUP BY message.id ORDER BY message.time_created, message.id
"""


def _folder(variable: str, default: str) -> str:
    return join(home_folder(variable, default), "opencode")


def _settings_file(root: str | None) -> str:
    folder = join(root, ".opencode") if root else _folder("XDG_CONFIG_HOME", ".config")
    return join(folder, "plugins", "hardwon.ts")


def _instructions(root: str, here: str) -> Iterator[str]:
    def named(name: str) -> list[str]:
        return [path for folder in down_to(here, root) for path in existing(folder, name)]

    return map(text_in, named("AGENTS.md") or named("CLAUDE.md"))


def _conversations(path: str) -> Iterator[Iterator[Record]]:
    """Yield the conversations in OpenCode's database, each with the messages of its subagents."""
    try:
        with closing(sqlite3.connect(f"{file_uri(path)}?mode=ro", uri=True)) as database:
            sessions = database.execute("SELECT id, directory FROM session WHERE parent_id IS NULL")
            for id, folder in sessions.fetchall():
                yield iter([{"sessionId": id, "cwd": folder}, *_messages(database, id)])
    except (sqlite3.Error, ValueError) as error:
        raise InputError(f"{path} can't be read as OpenCode's history: {error}") from error


def _messages(database: sqlite3.Connection, session: str) -> Iterator[Record]:
    for message, milliseconds, within, parts in database.execute(_PARTS, [session]):
        more = {"timestamp": stamp_at(milliseconds / 1000), "isSidechain": within != session}
        yield {**json.loads(message), **more, "parts": json.loads(parts)}


def _said(record: Record) -> Iterator[Said]:
    return of_a_subagent(_message(record)) if record.get("isSidechain") else _message(record)


def _message(record: Record) -> Iterator[Said]:
    typed = [
        part for part in record["parts"] if part["type"] == "text" and not part.get("synthetic")
    ]
    if record["role"] == "user":
        yield Said("operator", _unquoted(text_of(typed)))
        return
    yield Said("agent", text_of(typed))
    for call in (part for part in record["parts"] if part["type"] == "tool"):
        state = call["state"]
        yield step(call["tool"], state["input"], call.get("callID"))
        ok = state.get("status") == "completed" and not state.get("metadata", {}).get("exit")
        yield result(call.get("callID"), ok, text_of(state.get("output") or state.get("error")))
    if record.get("error", {}).get("name") == "MessageAbortedError":
        yield Said("interruption")


def _prompted(payload: Record) -> Iterator[Event]:
    return (one._replace(text=_unquoted(one.text)) for one in payloads.prompted(_said, payload))


def _unquoted(prompt: str) -> str:
    """Remove the quotes that `opencode run` puts around a prompt that has a space."""
    inner = prompt[1:-1]
    is_quoted = prompt == f'"{inner}"' and '"' not in inner.replace('\\"', "")
    return inner.replace('\\"', '"') if is_quoted else prompt


HOST = Host(
    name="opencode",
    hooks={
        "UserPromptSubmit": _prompted,
        "PreToolUse": payloads.starting,
        "PostToolUse": payloads.call_ended,
        "PostToolUseFailure": payloads.failed,
        "Stop": partial(payloads.answered, _said),
        "PostCompact": payloads.compacted,
    },
    worker="opencode run --format json",
    settings_file=_settings_file,
    extension="opencode_plugin.ts",
    instructions=_instructions,
    later_instructions=("*/**/AGENTS.md", "~/.config/opencode/AGENTS.md"),
    loads_in_subagent=lambda _: True,
    model="opencode-cli",
    transcripts=lambda root: [(_folder("XDG_DATA_HOME", ".local/share"), "opencode*.db")],
    conversations=_conversations,
    said=_said,
)
