import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from benchmarks import corpus
from hardwon import Hardwon, InputError, StoreError
from hardwon.store import Store
from hardwon.store.export import export_lines
from tests.support.command import Command
from tests.support.episodes import ABOUT_METER, BUILD, METER, ids
from tests.support.outside import free_port, shared, wait_until
from tests.support.postgres import sql
from tests.support.runs import reflect


def test_processes_that_start_at_once_migrate_once(postgres):
    cli = Command(postgres)
    with ThreadPoolExecutor(6) as threads:
        done = list(threads.map(lambda n: cli.apart("teach", f"node-{n} is slow."), range(6)))

    assert [process.stderr for process in done] == [b""] * 6
    assert len(cli.json("lessons", "list")) == 6
    indexes = "".join(row[0] for row in sql(postgres, "SELECT indexdef FROM pg_indexes"))
    assert "USING hnsw" in indexes and "USING gin" in indexes


def test_newer_or_foreign_schema_is_refused_and_left_alone(postgres):
    with Hardwon(postgres) as hw:
        hw.teach("Velmora reads high.")
    sql(postgres, "UPDATE hardwon.format SET version = 99")
    with pytest.raises(StoreError, match="newer hardwon"):
        Hardwon(postgres).lessons()
    sql(postgres, "DROP TABLE hardwon.format")
    with pytest.raises(StoreError, match="another program's"):
        Hardwon(postgres).lessons()


def test_user_who_may_not_add_pgvector_is_told_what_to_ask_for(postgres):
    user = postgres.rpartition("/")[2]
    sql(postgres, f"CREATE ROLE {user} LOGIN; GRANT CREATE ON DATABASE {user} TO {user}")
    with Hardwon(postgres.replace("postgres@", f"{user}@")) as hw:
        with pytest.raises(StoreError, match="CREATE EXTENSION vector"):
            hw.lessons()
        sql(postgres, "CREATE EXTENSION vector")
        assert ids(hw.recall(hw.teach("Velmora reads high.").text))


@pytest.mark.parametrize(
    "form", ["me:hunter2@{}/db", "{}/db?password=hunter2", "me:hunter2%zz@{}", "me:a@hunter2@{}/db"]
)
def test_no_message_shows_the_password(form):
    cli = Command("postgresql://" + form.format(f"127.0.0.1:{free_port()}"))
    for command in (["lessons", "list"], ["doctor"], ["install", "codex"]):
        assert "hunter2" not in cli(*command, code=1).output
    assert b"hunter2" not in cli.apart("hook", "claude-code", given=b"{").stderr


def test_dropped_connections_are_made_again(postgres):
    with Hardwon(postgres) as hw:
        id = hw.learn(**METER).episode.id
        others = "datname = current_database() AND pid != pg_backend_pid()"
        sql(
            postgres, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}"
        )
        assert ids(hw.recall(ABOUT_METER)) == [id]


def test_id_too_long_for_an_index_is_refused_by_name(postgres):
    with Hardwon(postgres) as hw, pytest.raises(InputError, match="too long"):
        hw.learn(**METER, conversation=" ".join(f"{n**7:x}" for n in range(2000)))


def test_each_job_goes_to_one_worker_and_none_waits_for_another(postgres):
    with Hardwon(postgres) as hw:
        episodes = [hw.learn(**METER, conversation=str(n)).episode for n in range(12)]
    with closing(Store(postgres, timeout=1)) as store:
        for episode in episodes:
            store.jobs.add(episode)
        with store.transaction(), ThreadPoolExecutor(4) as threads:
            held = store.jobs.claim("default")
            claimed = list(threads.map(store.jobs.claim, ["default"] * 14))

    assert sorted(filter(None, [held, *claimed])) == sorted(e.id for e in episodes)


def test_writers_that_wait_leave_connections_for_lookups(postgres):
    with (
        Hardwon(postgres) as hw,
        closing(Store(postgres, 1)) as other,
        ThreadPoolExecutor(20) as threads,
    ):
        hw.learn(**METER)
        with other.transaction("busy"):
            waiting = [threads.submit(hw.teach, f"Rule {n}.", namespace="busy") for n in range(20)]
            wait_until(lambda: sql(postgres, "SELECT 1 FROM pg_locks WHERE NOT granted"))
            assert hw.recall(ABOUT_METER).matches
            assert not any(future.done() for future in waiting)
        assert len({future.result().id for future in waiting}) == 20


def test_export_moves_a_store_there_and_back_with_nothing_lost(modelled, store, server, postgres):
    reflect(modelled, store, server)
    with Hardwon(store, author="ana") as hw:
        hw.mode(trials="on")
        hw.report(hw.recall("reading a CSV file that a spreadsheet saved").lookup_id, "worked")
        hw.learn(**METER, namespace="other", conversation="a\x00b")
        hw.forget(hw.learn(**BUILD).episode.id)
        hw.retire(hw.edit(hw.teach("Use tabs.").id, text="Use spaces.").id)
        first = list(hw.export())
    assert len({json.loads(line)["type"] for line in first}) == 11

    lines = first
    for target in (postgres, "back"):
        Path("all.jsonl").write_text("\n".join(lines))
        with Hardwon(target) as hw:
            hw.import_("all.jsonl")
            lines = list(hw.export())
            assert lines == first
            assert hw.recall(ABOUT_METER, namespace="other").matches


def test_both_stores_give_the_same_cards_on_the_reference_suite(store, postgres):
    suite = json.loads(shared("suites/dev.json").read_text())
    with Hardwon(store) as here, Hardwon(postgres) as there:
        here.import_(shared("data/registers/chemclaw.md"))
        for family in suite["families"]:
            here.learn(**family["episode"], outcome="worked")
        Path("all.jsonl").write_text("\n".join(here.export()))
        there.import_("all.jsonl")
        messages = [item["prompt"] for family in suite["families"] for item in family["items"]]
        cards = [(here.recall(m).card, there.recall(m).card) for m in messages + suite["unrelated"]]

    assert sum(bool(ours) for ours, _ in cards) > 50
    assert [pair for pair in cards if pair[0] != pair[1]] == []


def test_large_shelf_is_searched_through_the_graph(postgres, monkeypatch):
    monkeypatch.setattr("hardwon.store.postgres.index._FEW_PASSAGES", 10)
    Path("all.jsonl").write_text("\n".join(export_lines(corpus.experiences(60))))
    with Hardwon(postgres) as hw:
        hw.import_("all.jsonl")
        id = hw.teach("Automobiles get refuelled each evening.").id
        found = hw.recall("when do we put petrol in the cars?", explain=True)

    assert id in [candidate.id for candidate in found.candidates]
    scans = "SELECT idx_scan FROM pg_stat_user_indexes WHERE indexrelname = 'vectors_by_nearness'"
    wait_until(lambda: sql(postgres, scans) == [(1,)], seconds=20)


def test_shelf_that_the_graph_gives_up_on_still_has_a_full_shortlist(postgres, monkeypatch):
    monkeypatch.setattr("hardwon.store.postgres.index._FEW_PASSAGES", 50)
    chance = np.random.default_rng(0)
    with Hardwon(postgres) as hw:
        hw.teach("Velmora reads high.")
    sql(postgres, f"ALTER DATABASE {postgres.rpartition('/')[2]} SET hnsw.max_scan_tuples = 100")

    def around(axis, count):
        vectors = np.eye(384)[axis] + chance.normal(0, 0.02, (count, 384))
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    [(seq,)] = sql(postgres, "SELECT seq FROM hardwon.experiences")
    with closing(Store(postgres, timeout=5)) as store:
        for namespace, vectors in (("large", around(0, 800)), ("small", around(1, 60))):
            store.index._put_vectors(seq, namespace, "active", "made-up", vectors)
        assert store.index.roughly_nearest(around(0, 1), "made-up", ["small"], "active", 10, ())
