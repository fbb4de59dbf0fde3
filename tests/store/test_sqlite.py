import asyncio
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hardwon import Hardwon, StoreError
from hardwon.store.sqlite.migrations import MIGRATIONS
from tests.support.episodes import ABOUT_METER, METER, ids


def sql(store, statement):
    with closing(sqlite3.connect(store / "hardwon.db", isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_store_is_made_on_first_write_and_is_private(hw, store):
    assert hw.lessons() == []
    assert not store.exists()

    hw.teach("Velmora reads high.")

    assert stat.S_IMODE(store.stat().st_mode) == 0o700
    assert stat.S_IMODE((store / "hardwon.db").stat().st_mode) == 0o600
    assert sql(store, "PRAGMA journal_mode") == [("wal",)]


def test_store_from_a_newer_version_is_refused(hw, store):
    hw.teach("Velmora reads high.")
    hw.close()
    sql(store, "PRAGMA user_version = 99")

    with pytest.raises(StoreError, match=r"newer hardwon.*Upgrade"):
        hw.lessons()


def test_older_store_gets_only_the_steps_that_it_lacks(hw, store, monkeypatch):
    lesson = hw.teach("Velmora reads high.")
    hw.close()
    steps = (*MIGRATIONS, lambda connection: connection.execute("CREATE TABLE new (a)"))
    monkeypatch.setattr("hardwon.store.MIGRATIONS", steps)

    with Hardwon(store) as upgraded:
        assert upgraded.lessons() == [lesson]
    assert sql(store, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]


def test_corrupt_file_is_named_and_left_alone(hw, store):
    store.mkdir()
    (store / "hardwon.db").write_bytes(b"not a database" * 100)

    with pytest.raises(StoreError, match="corrupt"):
        hw.teach("Velmora reads high.")
    assert (store / "hardwon.db").read_bytes() == b"not a database" * 100


def test_another_programs_database_is_left_alone(hw, store):
    store.mkdir()
    sql(store, "CREATE TABLE theirs (a)")
    with pytest.raises(StoreError, match="another program's"):
        hw.teach("Velmora reads high.")


def test_another_embedder_indexes_again_and_never_mixes(hw, store, tmp_path, monkeypatch):
    from huggingface_hub import constants

    episode = hw.learn(**METER).episode
    [model] = (tmp_path / constants.HF_HUB_CACHE).glob("*Xenova--all-MiniLM*/snapshots/751b*")
    monkeypatch.setenv("HARDWON_EMBEDDER", str(model))

    with Hardwon(store) as other:
        found = other.recall(ABOUT_METER)

    assert (ids(found), found.degraded) == ([episode.id], None)
    assert sql(store, "SELECT embedder FROM vectors") == [(str(model),)]


def test_threads_share_one_hardwon(hw):
    def teach_and_recall(number):
        lesson = hw.teach(f"node-{number} is in rack {number}.")
        return ids(hw.recall(f"where is node-{number}?")) == [lesson.id]

    with ThreadPoolExecutor(8) as threads:
        assert all(threads.map(teach_and_recall, range(24)))


def test_processes_can_make_one_store_at_once(cli):
    with ThreadPoolExecutor(6) as threads:
        done = list(threads.map(lambda n: cli.apart("teach", f"node-{n} is slow."), range(6)))

    assert [process.stderr for process in done] == [b""] * 6
    assert len(cli.json("lessons", "list")) == 6


def test_async_twins(hw):
    async def learn_and_recall():
        return await hw.alearn(**METER), await hw.arecall(ABOUT_METER)

    learned, found = asyncio.run(learn_and_recall())
    assert ids(found) == [learned.episode.id]
