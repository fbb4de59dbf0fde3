"""A full disk, a read-only store and a corrupt file, each for real."""

import random
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hardwon import Hardwon
from hardwon.cli.app import app
from tests.support.command import card_in
from tests.support.episodes import ABOUT_METER, BUILD, METER
from tests.support.outside import own_mounts

WRITES = [
    ("teach", "Use tabs."),
    ("learn", *(f"--{key}={text}" for key, text in BUILD.items())),
    ("import", "rules.md"),
    ("undo",),
]


def on_a_small_disk(store):
    store.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", store], check=True)
    Path("rules.md").write_text("- Use spaces.")
    with Hardwon(store) as hw:
        hw.learn(**METER)
        return list(hw.export())


@pytest.mark.parametrize("room", [0, 40_000])
@own_mounts
def test_full_disk_is_named_and_nothing_is_lost(cli, store, room):
    before = on_a_small_disk(store)
    with suppress(OSError), (filler := store / "filler").open("wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))
    with filler.open("r+b") as file:
        file.truncate(filler.stat().st_size - room)

    for command in WRITES:
        told = cli(*command, code=1).stderr
        assert "full" in told or "No space" in told, told
    found = cli.json("recall", ABOUT_METER)
    assert "37.5" in found["card"] and "full" in found["degraded"]
    assert "37.5" in card_in(cli.prompt(ABOUT_METER))

    filler.unlink()
    assert cli("export").stdout.splitlines()[: len(before) - 1] == before[:-1]
    assert [len(cli.json(kind, "list")) for kind in ("episodes", "lessons")] == [1, 0]


@own_mounts
def test_read_only_store_gives_cards_and_refuses_writes_by_name(cli, store):
    before = on_a_small_disk(store)
    subprocess.run(["mount", "-o", "remount,ro", store], check=True)

    for command in WRITES:
        assert "read-only" in cli(*command, code=1).stderr.lower()
    found = cli.json("recall", ABOUT_METER)
    assert "37.5" in found["card"] and "read-only" in found["degraded"]
    assert "37.5" in card_in(cli.prompt(ABOUT_METER))
    assert "read-only" in cli("doctor", code=1).stdout
    assert cli("export").stdout.splitlines() == before


@pytest.fixture
def sound(store):
    Path("rules.md").write_text("- Use spaces.")
    with Hardwon(store) as hw:
        hw.learn(**METER)
        hw.retire(hw.teach("Use pnpm.").id)
        hw.recall(ABOUT_METER)
    return (store / "hardwon.db").read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:50],
        lambda data: bytes(100) + data[100:],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_corrupt_file_is_named_and_never_written_to(cli, store, sound, damage):
    (store / "hardwon.db").write_bytes(damaged := damage(sound))
    for command in (*WRITES, ("recall", ABOUT_METER), ("export",), ("doctor",)):
        assert "corrupt" in cli(*command, code=1).output
    assert (store / "hardwon.db").read_bytes() == damaged


def test_damage_anywhere_gives_no_traceback(store, sound):
    chance, codes = random.Random(0), set()
    used = [at for at in range(0, len(sound), 16) if sound[at : at + 16].count(0) < 8]
    for at in chance.sample(used, 40):
        (store / "hardwon.db").write_bytes(sound[:at] + chance.randbytes(16) + sound[at + 16 :])
        for command in (("export",), ("recall", ABOUT_METER), ("stats",), WRITES[0]):
            done = CliRunner().invoke(app, [*command, "--store", store], catch_exceptions=False)
            codes.add(done.exit_code)
    assert codes == {0, 1}
