import sys
from pathlib import Path

from tests.support.episodes import ABOUT_METER, METER


def checks(cli, *flags, **options):
    return {check["name"]: check for check in cli.json("doctor", *flags, **options)["checks"]}


def test_hook_that_never_fired_or_whose_python_is_gone_is_noticed(cli, store):
    assert checks(cli)["hooks"]["remedy"] == "Run `hardwon install AGENT`."
    assert not store.exists()
    cli("install", "codex")
    assert "trust" in checks(cli)["codex hook"]["remedy"]

    hooks = Path(".codex/hooks.json")
    hooks.write_text(hooks.read_text().replace(sys.executable, "/gone/python"))
    assert checks(cli, code=1)["codex hook"]["remedy"] == "Run `hardwon install codex` again."


def test_each_broken_part_is_named_with_its_remedy(cli, store, server, monkeypatch):
    store.mkdir()
    (store / "hardwon.db").write_text("not a database" * 100)
    cli.prompt("anything")
    monkeypatch.setenv("HARDWON_EMBEDDER", "/no/such/folder")

    found = cli.json("doctor", "--model", "openai-compatible:dead", code=1)

    assert [c["name"] for c in found["checks"] if c["status"] == "failed" and c["remedy"]] == [
        "store",
        "embedder",
        "model",
    ]
    assert "corrupt" in found["faults"][-1]["cause"]


def test_last_lookups_and_the_funnel_are_shown(cli, hw):
    id = hw.learn(**METER).episode.id
    for message in (ABOUT_METER, "ok", "add a dark theme"):
        hw.recall(message)

    told = cli("doctor").stdout
    assert f"message: {ABOUT_METER} | shown: {id} | ms: " in told
    assert "reason: acknowledgement" in told
    funnel = {"messages": 3, "lookups": 2, "cards": 1, "reports": 1, "episodes": 1, "lessons": 0}
    assert cli.json("stats")["funnel"] == funnel


def test_explain_gives_each_candidates_fate(cli, hw):
    old, new = (hw.learn(**METER, conversation=c).episode.id for c in "ab")
    other = hw.teach("Keep commits small.").id

    found = cli.json("recall", ABOUT_METER, "--explain")["candidates"]

    assert {c["id"]: c["fate"] for c in found} == {
        new: "it is on the card",
        old: f"{new} says the same",
        other: "the judge rejected it",
    }
    assert "too little in common" in cli("recall", ABOUT_METER, "--explain").stdout
