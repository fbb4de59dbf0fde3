"""What must hold alike on SQLite, on PostgreSQL and through a server."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hardwon import Hardwon, InputError
from tests.support.command import card_in
from tests.support.episodes import ABOUT_METER, BUILD, METER, ids
from tests.support.runs import BRIEF, write_run

pytestmark = pytest.mark.conformance("served")

RIVAL = {**METER, "feedback": "No, that's wrong. Velmora reads 12 kWh high, so it was 400."}


def test_learn_recall_report_and_forget(hw):
    episode = hw.learn(**METER).episode
    assert hw.learn(**METER).duplicate
    found = hw.recall(ABOUT_METER, explain=True)
    hw.report(found.lookup_id, "worked")

    assert (ids(found), found.candidates[0].on_card) == ([episode.id], True)
    assert hw.episodes() == [hw.get(episode.id)] == [episode]
    assert [row["event"] for row in hw.log()] == ["capture", "capture", "lookup", "outcome"]
    assert [row["event"] for row in hw.log(last=2)] == ["lookup", "outcome"]
    assert (hw.stats().cards, hw.stats().episodes) == (1, 1)

    assert hw.forget(episode.id).forgotten == (episode.id,)
    assert "velmora" not in "".join(hw.export()).lower()
    with pytest.raises(InputError, match="was forgotten"):
        hw.get(episode.id)


def test_lesson_through_its_whole_life(hw):
    old = hw.teach("Zephra deploys need --slow.", cue="deploying Zephra")
    new = hw.edit(old.id, text="Zephra deploys need --safe.", pin=True)
    assert "--safe" in hw.recall("add a dark theme").card
    assert hw.retire(new.id).status == "retired"
    assert hw.recall("deploy zephra").card is None
    assert hw.revert(new.id).status == "active"
    assert ids(hw.recall("deploy zephra")) == [new.id]
    assert [x.id for x in hw.lessons()] == [new.id]
    assert [line.assessment for line in hw.lesson_stats(new.id).history] == ["retired", "active"]


@pytest.mark.parametrize("id", ["nope", "", "..", "a/b", "a?b#c%20", "\x00", "é\ud83d"])
def test_unknown_id_is_an_input_error(hw, id):
    for ask in (hw.get, hw.retire, hw.forget, hw.get_run, hw.forget_author):
        with pytest.raises(InputError):
            ask(id)


def test_any_text_stays_text(hw):
    odd = "'; DROP TABLE experiences; -- %s %(a)s ? \\ \x00 \x01\x02 $1 :* & | ! 数据库 🙂"
    text = f"Zephra prints {odd} {'x' * 5000} on start."
    episode = hw.learn("Why?", odd, text, outcome="corrected", conversation=odd).episode

    assert (hw.get(episode.id).feedback, hw.get(episode.id).conversation) == (text, odd)
    assert ids(hw.recall(f"zephra {odd}", conversation=odd)) == [episode.id]
    assert list(hw.log())[-1]["conversation"] == odd


def test_long_text_is_searched_whole(hw):
    words = " ".join(f"w{n:x}q {n}" for n in range(3000))
    lesson = hw.teach(f"Zephra has many codes. {words} The last one is quillfeather.")
    assert lesson.id in [c.id for c in hw.recall("quillfeather", explain=True).candidates]
    with pytest.raises(InputError, match="1 MB"):
        hw.teach("x" * (2**20 + 1))


def test_namespaces_are_apart(hw):
    id = hw.learn(**METER, namespace="a b/é").episode.id
    lookup = hw.recall(ABOUT_METER, namespace="a b/é").lookup_id

    assert (hw.recall(ABOUT_METER).card, hw.episodes(), hw.authors()) == (None, [], {})
    for ask in (lambda: hw.get(id), lambda: hw.forget(id), lambda: hw.report(lookup, "worked")):
        with pytest.raises(InputError):
            ask()


def test_import_of_more_than_a_page_and_export_again(hw, tmp_path, monkeypatch):
    monkeypatch.setattr("hardwon.store.backend.PAGE_ITEMS", 7)
    monkeypatch.setattr("hardwon.transfer.bulk._PART_BYTES", 3000)
    texts = [f"Rack {n} holds node-{n}." for n in range(30)]
    Path("rules.jsonl").write_text("".join(json.dumps({"lesson": t}) + "\n" for t in texts))

    assert hw.import_("rules.jsonl").added == 30
    again = hw.import_("rules.jsonl")
    assert (again.added, again.duplicates) == (0, 30)
    assert [lesson.text for lesson in hw.lessons()] == texts
    assert hw.export_folder("team") == 30
    hw.edit(hw.lessons()[0].id, target="rules")
    assert hw.sync(tmp_path).files == ("AGENTS.md",)
    assert hw.recall("where is node-0?").matches == ()


def test_runs_are_kept_and_their_evidence_is_built(hw, tmp_path):
    write_run(tmp_path / "r1")
    [run] = hw.import_runs("r1")

    assert hw.runs() == [run]
    assert "utf-8-sig" in hw.get_run(run.id).steps[0].attempts[0].transcript
    assert "brief.md" in hw.reflect(run.id, dry_run=True).steps[0].files
    rows = [{"worker": o, "outcome": o, "evidence": "It said so."} for o in ("passed", "failed")]
    assert hw.reflect_outcomes(BRIEF, "me", rows, dry_run=True).eligible


def test_switches(hw):
    assert hw.mode(recall="off").recall == hw.mode().recall == "off"
    assert hw.recall(ABOUT_METER).skipped == "off"
    with pytest.raises(InputError):
        hw.mode(recall="sometimes")


def test_hook_captures_and_shows_a_card_once(cli):
    cli.prompt(METER["task"])
    cli.answer(METER["answer"])
    assert "hardwon undo" in cli.said(METER["feedback"])
    assert [bool(card_in(cli.prompt(ABOUT_METER, session="two"))) for _ in "ab"] == [True, False]
    assert cli.json("doctor")["lookups"][-1]["message"] == ABOUT_METER


def test_writers_at_once_store_each_thing_once(hw):
    def write(number):
        return hw.learn(**METER, conversation=str(number % 4)).duplicate

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(write, range(16))).count(False) == 4
    assert len(hw.episodes()) == 4


def test_two_authors_who_disagree_are_both_on_the_card(hw, address):
    with Hardwon(address, author="ana") as ana, Hardwon(address, author="ben") as ben:
        told = [ana.learn(**METER).episode, ben.learn(**RIVAL).episode]
    found = hw.recall(ABOUT_METER)

    assert [episode.author for episode in told] == ["ana", "ben"]
    assert {*ids(found)} == {episode.id for episode in told}
    assert all(words in found.card for words in ("from ana", "from ben", "37.5", "12 kWh"))


@pytest.mark.parametrize("said", ["ana ana . ben", "ana ana ben ben .", "ana ben= ben"])
def test_no_repeat_or_consolidation_lets_one_author_overturn_another(hw, address, said):
    for at, step in enumerate(said.split()):
        if step == ".":
            hw.consolidate()
        else:
            report = RIVAL if step == "ben" else METER
            Hardwon(address, author=step.strip("=")).learn(**report, conversation=str(at))

    card = hw.recall(ABOUT_METER).card
    assert "from ana" in card and "from ben" in card
    assert "verturn" not in card


def test_author_who_only_asked_is_forgotten_too(hw, address):
    Hardwon(address, author="ben").recall("Is the quillfeather report in?")
    assert hw.forget_author("ben").forgotten == ()
    assert "quillfeather" not in "".join(hw.export())


@pytest.mark.parametrize(
    "record",
    [
        {"type": "lesson", "id": "a", "created": "", "source": "", "text": " "},
        {"type": "ledger", "event": "lookup", "details": {"shown": None}},
        {"type": "ledger", "event": "lookup", "details": {"card_tokens": "3"}},
        {"type": "ledger", "event": "proof", "details": {"new": 1}},
    ],
)
def test_record_that_later_reads_would_trip_on_is_refused(hw, record):
    lines = [{"type": "hardwon-export", "format": 1}, {**record, "namespace": "n"}, {"type": "end"}]
    Path("all.jsonl").write_text("\n".join(map(json.dumps, lines)))
    with pytest.raises(InputError, match="line 2"):
        hw.import_("all.jsonl")


def test_one_author_is_forgotten_and_the_others_stay(hw, cli, address):
    with Hardwon(address, author="ana") as ana, Hardwon(address, author="ben") as ben:
        kept = ana.learn(**BUILD).episode
        ben.learn(**METER)
        ben.recall("Is the quillfeather report in?")
        ben.edit(ana.teach("Deploy on Tuesdays.").id, text="Deploy on Fridays.")
        ben.teach("Use tabs.", namespace="other")
        assert ana.teach("Use spaces.").id in ana.undo().forgotten
        assert {row.get("author") for row in hw.log()} == {"ana", "ben"}
        assert cli.json("authors", "list")[1] == {"author": "ben", "experiences": 2}

    assert len(cli.json("authors", "forget", "ben")["forgotten"]) == 1
    left = "".join(hw.export(namespace="default")).lower()
    assert not any(word in left for word in ("velmora", "fridays", "quillfeather"))
    assert hw.episodes() == [kept]
    assert [(x.text, x.status) for x in hw.lessons()] == [("Deploy on Tuesdays.", "active")]
    assert hw.authors(namespace="other") == {"ben": 1}


def test_undo_takes_back_only_your_own(hw, address):
    with Hardwon(address, author="ana") as ana:
        own = ana.learn(**METER).episode
        other = hw.learn(**BUILD).episode
        assert ana.undo().forgotten == (own.id,)
    assert hw.episodes() == [other]
