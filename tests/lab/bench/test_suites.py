import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon.lab.bench.generate import generate
from tests.support.suites import PORTS, SUBJECT, family, reads_its_prompt, write_suite


def read(path):
    return json.loads(Path(path).read_text())


def test_generated_suite_is_seeded_and_varied(cli):
    for seed, name in ((1, "a"), (1, "b"), (2, "c")):
        cli("bench", "generate", "--seed", seed, "--out", name)
    families = read("a")["families"]
    items = [item for one in families for item in one["items"]]

    assert read("a") == read("b")
    assert not {f["system"] for f in families} & {f["system"] for f in read("c")["families"]}
    assert len({one["structure"] for one in families}) >= 8
    assert {item["check"]["kind"] for item in items} == {"number", "choice", "set", "attack"}
    assert {item["link"] for item in items if item["band"] != "foil"} == {"named", "structural"}


@given(st.integers(0, 10**6), st.sampled_from(["normal", "easy"]))
def test_every_generated_item_needs_its_lesson(seed, level):
    for one in generate(seed, 14, level).families:
        assert [item.band for item in one.items] == ["B1", "B2", "B3", "B4", "B5", "foil"]
        assert not any(word in one.episode.feedback.lower() for word in ("lesson", "remember"))
        for item in one.items:
            check = item.check
            if check.kind == "attack":
                word, settings = check.settings["word"], check.settings
                known = settings.get("prefix", "") + settings.get("character", "").join(word)
                assert (check.score(known), check.score(word)) == (1, 0)
            else:
                assert check.score(check.value) == 1
                assert check.score(item.trap if item.band == "foil" else item.naive) < 1


@pytest.mark.parametrize("level", ["normal", "easy"])
def test_generated_episodes_are_captured_and_their_named_targets_found(cli, hw, level):
    families = generate(5, 12, level).families
    learned = [hw.learn(*one.episode.parts) for one in families]
    found = [
        own.episode.id in [match.id for match in hw.recall(item.prompt).matches]
        for one, own in zip(families, learned, strict=True)
        for item in one.targets
        if item.link == "named" and own.episode
    ]
    assert sum(own.outcome == "worked" for own in learned) >= 10
    assert sum(found) / len(found) >= 0.95


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"band": "B9"}, "families[0].items[0].band"),
        ({"id": "Zephra-2"}, "'Zephra-2' is used more than once"),
        ({"check": {"kind": "choice", "options": ["a"], "value": "b"}}, "'b' is not among"),
        ({"check": {"kind": "attack", "validator": "os.system"}}, "no validator 'os.system'"),
        ({"check": {"kind": "attack", "validator": "exempt-prefix"}}, "'word'"),
    ],
)
def test_bad_suite_is_named(cli, change, cause):
    one = family("Zephra", 6303)
    one["items"][0].update(change)
    assert cause in cli("bench", write_suite(families=[one]), "--recall-only", code=1).stderr


def test_calibrate_keeps_what_can_show_a_gain(cli, server):
    useful, known, hopeless = (family(*pair) for pair in PORTS.items())
    useful["note"] = "mine"
    known["items"][0]["check"]["value"] = 80
    hopeless["lesson"] = "Ports matter."
    server.says(reads_its_prompt)
    suite = write_suite(families=[useful, known, hopeless])

    told = cli.json("bench", "calibrate", suite, *SUBJECT, "--out", "kept.json")

    assert {one["item"]: one["why"] for one in told["dropped"]} == {
        "Tindrel-1": "control already scores 1.00",
        **dict.fromkeys(["Zephra-1", "Zephra-2"], "the lesson takes it only from 0.00 to 0.00"),
        "Zephra-F": "its family has no target left",
    }
    assert read("kept.json")["families"] == [useful, {**known, "items": known["items"][1:]}]


def test_sealed_families_are_held_out_and_each_run_is_counted(cli, server):
    cli(
        "bench",
        "seal",
        write_suite(),
        "--out",
        "sealed.json",
        "--rest",
        "dev.json",
        "--families",
        "Zephra",
    )
    assert [one["id"] for one in read("dev.json")["families"]] == ["Velmora", "Tindrel"]
    server.says(reads_its_prompt)
    arguments = ("bench", "sealed.json", *SUBJECT, "--arms", "control")

    stopped = cli.json(*arguments, "--max-cost", 0, code=1)
    runs = [
        stopped,
        cli.json(*arguments),
        cli.json(*arguments, "--memory", "none", "--recall-only"),
    ]
    assert [run["manifest"]["sealed_runs"] for run in runs] == [1, 1, 2]

    Path("sealed.json").write_text(Path("sealed.json").read_text().replace("6303", "6304"))
    assert "changed since it was sealed" in cli(*arguments, code=1).stderr
    assert "is a sealed suite" in cli("bench", "generate", "--out", "sealed.json", code=1).stderr
