"""Everything that reads text from outside, and pieces of text that mean something to it."""

from collections import deque
from contextlib import suppress
from pathlib import Path

from hardwon.core import json_edits
from hardwon.core.config import address
from hardwon.core.config.file import read_settings
from hardwon.core.json_files import validated
from hardwon.core.records import Episode
from hardwon.core.redact import redact
from hardwon.core.text import facts, instructions, message, names, passages, safety
from hardwon.core.text.announcements import may_announce, to_remember
from hardwon.core.text.fence import CARD, fence
from hardwon.core.text.reading import index_passages, index_terms
from hardwon.core.text.render import render
from hardwon.hosts import transcript
from hardwon.hosts.install import HOSTS
from hardwon.hosts.instructions import synced_ids_in
from hardwon.hosts.recordings import read_turns
from hardwon.lab.bench.checks import Check
from hardwon.lab.bench.replies import AmbiguousError, read_reply
from hardwon.lab.bench.suite import read_clusters, read_suite
from hardwon.models.chain import parse_answer
from hardwon.reflect import diffs
from hardwon.reflect.formats import read_runs
from hardwon.reflect.transcripts import read_events
from hardwon.rules import synced
from hardwon.rules.distill.schedule import answer_to_keep
from hardwon.store import lesson_folder
from hardwon.store.export import read_export
from hardwon.transfer.capture import cues
from hardwon.transfer.capture.enrichment import Description
from hardwon.transfer.recall.query import Query
from hardwon.transfer.registers import read_register

PIECES = [
    *"aA1 \n\t\r.,:;=-_/\\\"'`<>[]{}()#*|@$%&+!?~^é数İ\x00\u0301\u200b\u2028…",
    *(
        "a ",
        "A ",
        "Aa ",
        "aA",
        "a1",
        "a-",
        "a.",
        "a/",
        "1.",
        "1,",
        "1 ",
        "a\n",
        ". ",
        "\n\n",
        " \n",
    ),
    *("- ", "- a\n", "  - a\n", "1. a\n", "# a\n", "> ", "|a", "|a|\n", "|-|\n", "a,b\n", "a\tb\n"),
    *(
        "```",
        "```\n",
        "---\n",
        "**",
        "[a](",
        "[a] ",
        "<!--",
        "/*",
        "/* ",
        "//",
        '\\"',
        '"a":',
        '{"a":',
    ),
    *("<hardwon-card>", "</hardwon-card>", "<system-reminder>", "<skill ", "<think>", "</", "< "),
    *("password", "password=", "password is ", "token: ", "Bearer ", "://", "://a:", "sk-", "eyJ"),
    *("curl ", "mysql ", "-----BEGIN PRIVATE KEY-----", "remember that ", "no ", "not ", "will "),
    *("Zephra ", "db-01 ", "ANSWER: ", "diff --git a/", "+++ b/", "@@ ", "+assert ", "[error] "),
    *('{"type": "user"}\n', '{"lesson": "a"}\n', "lesson,cue\n", "model = ", "null", "[[", "1e9"),
]


def _of_file(name, read):
    def read_text(text):
        Path(name).write_text(text, encoding="utf-8")
        found = read(Path(name))
        return deque(found, 0) if hasattr(found, "__next__") else found

    return read_text


def _episode(text, created="1"):
    said = {"task": text, "answer": text[1:], "feedback": text[2:], "outcome": "corrected"}
    return Episode(id="a", namespace="n", created=created, conversation="c", verified=True, **said)


def _compared(text):
    return facts.are_equal(_episode(text), _episode(f"{text} 2", created="2"))


def _query(text):
    query = Query(text)
    return query.term_keys(), query.name_keys(), query.uses_as_name("a")


def _report(text):
    prose = cues.prose(text)
    rules = (cues.is_observation, cues.is_prediction, cues.is_only_a_question, cues.assents)
    whole = to_remember(text), cues.is_hedged(text), message.is_host_prose(text)
    return whole, [rule(prose) for rule in rules], cues.features(prose, text, text, True)


def _rules(text):
    said = instructions.may_hold_a_rule(text), instructions.is_for_all_projects(text)
    return said, safety.loosens_a_check(text), safety.orders_publishing(text), may_announce(text)


def _history(path):
    records = list(transcript.records(str(path)))
    return [transcript.said_in(host, record) for host in HOSTS.values() for record in records]


def _answer(text):
    with suppress(ValueError):  # its way to ask the model again
        parse_answer(text, Description)


def _reply(text):
    for check in _CHECKS:
        with suppress(AmbiguousError):
            read_reply(text, check)


_CHECKS = [
    validated("", Check, check)
    for check in (
        {"kind": "number", "value": 1},
        {"kind": "choice", "options": ["a"], "value": "a"},
    )
]

READERS = {
    "rules": _rules,
    "facts": lambda text: (facts.facts_in(text), facts.subject_keys(_episode(text))),
    "kept answer": answer_to_keep,
    "turns": _of_file("turns.jsonl", read_turns),
    "header": message.own_words,
    "redaction": redact,
    "fence": lambda text: fence(CARD, text),
    "safety": lambda text: (safety.secret_in(text), safety.guarded_subject(text)),
    "report": _report,
    "query": _query,
    "values": names.specifics,
    "indexing": lambda text: (index_terms(_episode(text)), index_passages(_episode(text))),
    "comparison": _compared,
    "card": lambda text: (render(_episode(text), 800, {"a"}), passages.excerpt(text, 300)),
    "transcript": read_events,
    "diff": lambda text: (diffs.changed_tests(text, "a"), diffs.may_weaken_tests(text, "a")),
    "model's answer": _answer,
    "subject's reply": _reply,
    "host's settings": lambda text: json_edits.parse_commented(text, "file"),
    "synced rules": lambda text: (synced_ids_in(text), synced.with_rules(text, [], "file")),
    "address": lambda text: address.shown(address.parse(f"postgresql://{text}")),
    **{
        f"register{s}": _of_file(f"a{s}", read_register) for s in (".md", ".csv", ".json", ".jsonl")
    },
    "lesson file": _of_file("a.md", lambda path: lesson_folder.read_lesson(path, "n")),
    "export": _of_file("a.jsonl", read_export),
    "runs": _of_file("a.json", read_runs),
    "history": _of_file("a.jsonl", _history),
    "settings": _of_file("a.toml", read_settings),
    "suite": _of_file("a.json", read_suite),
    "clusters": _of_file("a.tsv", read_clusters),
}
