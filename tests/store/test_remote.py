import re
import shutil
import socket
import time
from pathlib import Path

import pytest

from hardwon import Hardwon, InputError, StoreError
from hardwon.core.config.settings import data_folder
from hardwon.core.config.trust import config_folder
from tests.support.command import Command, kill_workers
from tests.support.episodes import ABOUT_METER, BUILD, METER, bytes_in, ids
from tests.support.outside import free_port, wait_until
from tests.support.postgres import sql
from tests.support.project import VERIFY, candidate, enter_project
from tests.support.serving import serve_command, serving


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def url(port):
    return f"http://127.0.0.1:{port}"


def test_reports_made_while_it_is_down_are_delivered_once(url, port, store, hw):
    client = Hardwon(url)
    with serving(store, port=port):
        lookup = client.recall(ABOUT_METER).lookup_id
    assert client.learn(**METER).queued
    assert client.learn(**{**BUILD, "answer": "Set password=hunter2x."}).queued
    client.report(lookup, "failed")
    missed = client.recall(ABOUT_METER)
    client.report(missed.lookup_id, "worked")
    assert (missed.card, "refused" in missed.degraded) == (None, True)
    assert b"hunter2x" not in bytes_in(data_folder())
    # As if the answers had been lost, so that each is sent a second time.
    shutil.copytree(data_folder(), "kept")

    with serving(store, port=port):
        assert "37.5" in client.recall(ABOUT_METER).card
        hw.forget(hw.episodes()[0].id)
        shutil.copytree("kept", data_folder(), dirs_exist_ok=True)
        assert [episode.task for episode in client.episodes()] == [BUILD["task"]]

    events = [row["event"] for row in hw.log()]
    assert (events.count("capture"), events.count("outcome")) == (2, 1)
    assert list(data_folder().rglob("*.json")) == []


@pytest.mark.parametrize("message", [ABOUT_METER, "thanks"])
def test_lookup_that_was_not_logged_has_no_id_to_report_on(url, port, postgres, message):
    client = Hardwon(url)
    with serving(postgres, port=port):
        client.learn(**METER)
        sql(postgres, "ALTER TABLE hardwon.ledger ADD CHECK (event = 'capture')")
        found = client.recall(message)
    client.report(found.lookup_id, "worked")

    assert not list(data_folder().rglob("outbox/*/*.json"))
    assert (found.lookup_id, "not logged" in found.degraded) == ("", True)
    assert bool(found.card) == (message == ABOUT_METER)


def test_hook_keeps_a_whole_exchange_while_it_is_down(url, port, store, hw):
    cli = Command(url)
    assert cli.prompt(METER["task"]) == cli.answer(METER["answer"]) == {}
    cli.prompt(METER["feedback"])
    told = cli.settled()("doctor", code=1).stdout
    assert "3 reports wait" in told and "refused" in told

    with serving(store, port=port):
        cli.prompt("rename the changelog", session="two")
        wait_until(hw.episodes)
        assert "37.5" in str(cli.settled().prompt(ABOUT_METER, session="three"))
    assert [episode.parts for episode in hw.episodes()] == [tuple(METER.values())]


def test_report_that_is_refused_holds_up_no_other(url, port, store):
    cli = Command(url)
    Hardwon(url).report("0123456789abcdef", "worked")
    assert "Kept" in cli("learn", *(f"--{k}={v}" for k, v in METER.items())).stdout
    assert "can't be used" in cli("recall", ABOUT_METER, code=1).stderr

    with serving(store, port=port):
        assert len(cli.json("episodes", "list")) == 1
        assert "refused 1 kept" in cli("doctor").stdout


def test_kept_report_is_delivered_only_with_its_own_token(url, port, store, cli, hw, monkeypatch):
    ana, ben = (cli.json("tokens", "create", n, "--namespace", n)["token"] for n in ("ana", "ben"))
    config_folder().mkdir(parents=True)
    (config_folder() / "config.toml").write_text(f'[tokens]\n"{url}/" = "{ana}"')
    Hardwon(url).learn(**BUILD, namespace="denied")
    Hardwon(url).learn(**METER, namespace="ana")

    with serving(store, port=port):
        monkeypatch.setenv("HARDWON_TOKEN", ben)
        assert Hardwon(url).episodes() == []
        assert "another token" in Command(url)("doctor").stdout
        monkeypatch.delenv("HARDWON_TOKEN")
        assert [episode.author for episode in Hardwon(url).episodes()] == ["ana"]


def test_late_report_does_not_overturn_a_newer_one(url, port, store, hw):
    old = {**METER, "feedback": "No, Velmora reads 12 kWh high."}
    with pytest.raises(InputError, match="outcome"):
        Hardwon(url).learn(**old, outcome="sucess")
    Hardwon(url).learn(**old, outcome="corrected")
    time.sleep(1)  # a report's age leaves out its time in transit
    with serving(store, port=port):
        newer = hw.learn(**METER).episode
        assert ids(Hardwon(url).recall(ABOUT_METER))[0] == newer.id


def test_only_a_report_that_was_kept_is_marked_as_delayed(url, port, store, hw):
    client = Hardwon(url)
    assert client.learn(**METER).queued
    with serving(store, port=port):
        client.learn(**BUILD)

    delayed = {episode.task: episode.is_delayed for episode in hw.episodes()}
    assert delayed == {METER["task"]: True, BUILD["task"]: False}


def test_import_that_a_token_cannot_finish_is_not_begun(url, port, store, cli, hw, monkeypatch):
    with Hardwon("elsewhere") as elsewhere:
        elsewhere.teach("Use tabs.")
        elsewhere.teach("Use spaces.", namespace="team")
        elsewhere.mode(trials="on")
        Path("all.jsonl").write_text("\n".join(elsewhere.export()))
    monkeypatch.setenv(
        "HARDWON_TOKEN", cli.json("tokens", "create", "a", "--namespace", "team")["token"]
    )
    with serving(store, port=port):
        with pytest.raises(InputError, match="records of default"):
            Hardwon(url).import_("all.jsonl")
        assert hw.lessons(namespace="team") == []
        imported = Hardwon(url).import_("all.jsonl", namespace="team")
    assert imported.added == 2 and "switches" in imported.notes[-1]


def test_repository_cannot_name_the_author(hw, store):
    Path("hardwon.toml").write_text('author = "mallory"')
    Command(store)("trust")
    assert Hardwon(store).teach("Use tabs.").author == "operator"


def test_another_program_on_the_port_is_a_clear_error(server):
    with pytest.raises(StoreError, match="can't be used"):
        Hardwon(server.url).lessons()


@pytest.mark.parametrize("address", ["http://", "http://[", "http://a:b", "ftp://a", "http://a?b"])
def test_bad_address_is_named(address):
    assert "address" in Command(address)("lessons", "list", code=1).stderr


def test_silent_server_holds_up_one_hook_and_loses_nothing(url, port, store):
    cli = Command(url)
    with socket.create_server(("127.0.0.1", port)):
        assert cli.prompt("never deploy on a Friday") == {}
        kill_workers(url)
        assert cli.prompt(METER["task"]) == {}
        kill_workers(url)
    assert "less than a minute ago" in next(data_folder().rglob("faults.log")).read_text()
    with serving(store, port=port), Hardwon(url) as hw:
        assert [lesson.text for lesson in hw.lessons()] == ["never deploy on a Friday"]


def test_attempts_are_made_and_proved_through_a_server(url, port, store, hw):
    enter_project()
    id = candidate(hw, "The Quorvane checksum is 42.")
    given = ("--brief", "../brief.md", *VERIFY, "--worker", "w=grep -q 42 && echo 42 > answer")
    with serving(store, port=port):
        proof = Command(url).json("lessons", "prove", id, *given)
        recorded = Command(url).json("run", *given)

    assert (proof["status"], hw.lesson_stats(id).proof["run"]) == ("active", proof["run"])
    [attempt] = hw.get_run(recorded["id"]).steps[0].attempts
    assert (attempt.verdict, attempt.injected) == ("passed", (id,))


def test_run_whose_server_goes_away_is_written_to_a_file(store, hw):
    enter_project()
    with serve_command(store) as server:
        worker = f"w=kill -9 {server.pid}; echo 42 > answer"
        done = Command(server.url)(
            "run", "--brief", "../brief.md", *VERIFY, "--worker", worker, code=1
        )

    hw.import_(re.search(r"is in (.*), to import", done.stderr)[1])
    assert [attempt.verdict for attempt in hw.runs()[0].steps[0].attempts] == ["passed"]
