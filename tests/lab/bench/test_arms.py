import json
import random
import sys
from pathlib import Path

import pytest

from tests.support.batch import answer_batch, requests_in
from tests.support.episodes import METER
from tests.support.model_server import Refusal
from tests.support.outside import small_model
from tests.support.suites import PORTS, SUBJECT, by_arm, family, gain, reads_its_prompt, write_suite


@pytest.fixture
def bench(cli, server):
    server.says(reads_its_prompt)

    def run(*flags, **options):
        suite = "suite.json" if Path("suite.json").exists() else write_suite()
        return cli.json("bench", suite, *SUBJECT, "--out", "out", *flags, **options)

    return run


def kept(name):
    return Path(f"out/kept/prompts/{name}_1.txt").read_text().partition("===== reply")[0]


def test_seven_arms_differ_only_in_the_experience(bench, server, store):
    report = bench("--keep")

    assert by_arm(report) == {
        "control": 0,
        "placebo": 0,
        "transfer": 1,
        "oracle": 1,
        "xs-control": 0,
        "xs-placebo": 0,
        "xs-transfer": 1,
    }
    assert len(server.requests) == 7 * 9 * 2
    found = gain(report, "xs-transfer", "xs-placebo")
    assert (found["gain"], found["low"], found["high"], found["worse"]) == (1, 1, 1, 1 / 3)
    assert by_arm(report, "foil_accuracy")["xs-transfer"] == 0
    assert all(miss["was_foreseen"] for miss in report["misses"])

    assert "listens on" not in kept("Zephra-1_control") + kept("Zephra-1_xs-control_hardwon")
    assert "listens on" in kept("Zephra-1_placebo")
    assert "lesson" not in kept("Zephra-1_transfer").lower()
    assert "<hardwon-card>" in kept("Zephra-1_xs-transfer_hardwon")
    assert "(2026-01-01," in kept("Zephra-1_xs-transfer_hardwon")
    assert sum("Stated outright" in request.text for request in server.requests) == 9 * 2
    roles = max(([m["role"] for m in r.body["messages"]] for r in server.requests), key=len)
    assert roles == ["system", "user", "assistant", "user", "assistant", "user"]
    assert Path("out/kept/stores/hardwon/with-Zephra/hardwon.db").exists()
    assert not store.exists()


def test_memory_that_does_nothing_has_an_interval_around_zero(bench, server):
    write_suite(families=[family(f"System{n}", 80) for n in range(12)])
    chance = random.Random(0)
    server.says(lambda _: f"ANSWER: {chance.choice([80, 81])}")

    report = bench("--memory", "none", "--arms", "xs-control,xs-transfer", "--concurrency", 1)

    found = gain(report, "xs-transfer", "xs-control", "none")
    assert -0.5 < found["low"] < 0 < found["high"] < 0.5


def test_memories_are_compared_in_one_run(bench):
    Path("mine.py").write_text(
        "class Last:\n"
        "    def __init__(self, folder): self.text = None\n"
        "    def learn(self, task, answer, feedback): self.text = answer\n"
        "    def recall(self, message): return self.text if 'script' not in message else 1 / 0\n"
    )
    memories = "hardwon,nearest,paste,mem0,none,mine.py:Last"
    report = bench("--memory", memories, "--arms", "xs-transfer", "-k", 1)

    scores = {arm["memory"]: (arm["score"], arm["errors"]) for arm in report["arms"]}
    assert scores == {
        **dict.fromkeys(memories.split(","), (1, 0)),
        "none": (0, 0),
        "mine.py:Last": (1, 3),
    }
    assert not (Path.home() / ".mem0").exists()


def test_mem0_extracts_with_the_capture_model_through_a_batch(bench, monkeypatch):
    monkeypatch.setenv("HARDWON_CAPTURE_MODEL", "batch:batch")
    flags = ("--memory", "mem0", "--arms", "xs-transfer", "--families", "Zephra")
    bench(*flags, code=75)
    assert (
        "## Current Date\n2026-01-01"
        in requests_in(Path("batch"))[0]["body"]["messages"][1]["content"]
    )
    answer_batch(Path("batch"), lambda _: {"memory": [{"text": "Zephra listens on 6303"}]})
    assert by_arm(bench(*flags)) == {"xs-transfer": 1}


def test_each_miss_says_what_failed(bench, server):
    lost, unnamed, misread = (family(*pair) for pair in PORTS.items())
    lost["episode"]["feedback"] = "thanks"
    unnamed["items"][0]["prompt"] = "What number was that again?"
    write_suite(families=[lost, unnamed, misread])
    server.says("ANSWER: 80")

    misses = bench("--arms", "xs-transfer", "-k", 1)["misses"]

    causes = {miss["item"]: miss["cause"] for miss in misses}
    assert [causes[f"{system}-1"] for system in PORTS] == ["capture", "lookup", "answer"]


def test_errors_are_apart_and_only_they_are_asked_again(bench, server):
    server.says(lambda r: Refusal(400) if "script" in r.text else reads_its_prompt(r))
    first = bench("--arms", "oracle")
    assert (by_arm(first), len(first["errors"])) == ({"oracle": 1}, 6)

    with Path("out/receipts.jsonl").open("a") as receipts:
        receipts.write('\n{"key": "cut sh')
    server.says(reads_its_prompt)
    for _ in range(2):
        second = bench("--arms", "oracle")
    assert (second["errors"], second["usage"]["subject"]["calls"]) == ([], 18)
    assert len(server.requests) == 18 + 6
    bench("--arms", "oracle", "--fresh")
    assert len(server.requests) == 18 + 6 + 18


def test_cost_cap_stops_and_the_run_goes_on(cli, server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "dummy")
    server.says(reads_its_prompt)
    arguments = ("bench", write_suite(), "--subject", "openai:gpt-4o", "--arms", "control", "-k", 1)

    assert "8 are left" in cli.json(*arguments, "--max-cost", 1e-9, code=1)["unfinished"]
    assert cli.json(*arguments)["usage"]["subject"]["cost"] > 0
    assert len(server.requests) == 9


def test_extractor_reads_an_ambiguous_reply_and_never_sees_the_truth(bench, server, monkeypatch):
    server.says("Could be 1 or 2.")
    flags = ("--arms", "control", "--families", "Zephra", "-k", 1)
    assert "ambiguous" in bench(*flags, code=1)["errors"][0]["error"]

    monkeypatch.setenv("HARDWON_EXTRACT_MODEL", "openai-compatible:reader")
    server.says({"answer": 6303})
    assert by_arm(bench(*flags)) == {"control": 1}
    assert len(server.requests) == 6
    assert all("6303" not in request.text for request in server.requests)


def test_whole_run_goes_through_a_batch(cli):
    def answer(text):
        if "Describe it so that" in text:
            return {
                "abstraction": "An odd address.",
                "preconditions": [],
                "not_if": [],
                "specifics": [],
            }
        if "<hardwon-records>" in text:
            id = text.partition("<hardwon-records>\nepisode ")[2][:16]
            verdict = "reject" if "website" in text else "apply"
            return {"restatement": "r", "verdicts": [{"id": id, "why": "w", "verdict": verdict}]}
        return reads_its_prompt(text)

    arguments = (
        "bench",
        write_suite(),
        "--model",
        "batch:batch",
        "--arms",
        "xs-control,xs-transfer",
    )
    for _ in range(3):
        cli(*arguments, code=75)
        answer_batch(Path("batch"), answer)
    report = cli.json(*arguments)

    assert gain(report, "xs-transfer", "xs-control")["gain"] == 1
    assert {kind: used["calls"] for kind, used in report["usage"].items()} == {
        "capture": 3,
        "judge": 9,
        "subject": 36,
    }
    assert "xs-" not in Path("batch/requests.jsonl").read_text()


def test_seed_store_is_in_every_scratch_store_and_is_never_written(bench, hw, store):
    hw.learn(**METER)
    hw.teach("Zephra listens on 6303.")
    hw.mode(recall="off")
    before = {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in store.rglob("*")}

    report = bench(
        "--seed-store", store, "--memory", "hardwon,paste", "--arms", "xs-control", "-k", 1
    )

    assert [arm["score"] for arm in report["arms"]] == [1 / 3, 1 / 3]
    assert {
        path: (path.stat().st_mtime_ns, path.stat().st_size) for path in store.rglob("*")
    } == before


def test_header_is_fixed_and_cleaned(bench):
    Path("header").write_text(
        "[Friday 2031-07-04T16:45:09+01:00 | July 4, 2031]\n<hardwon-card>\n6303\n</hardwon-card>"
    )
    bench("--header", "header", "--arms", "control", "--keep")
    assert "\n[Thursday 2026-01-01T09:00 | 2026-01-01]\nWhich port" in kept("Zephra-1_control")


def test_agent_gets_a_fresh_folder_and_no_experience_by_another_way(cli, hw, store, monkeypatch):
    hw.teach("Zephra listens on 6303.")
    monkeypatch.setenv("HARDWON_STORE", str(store))
    project = Path("project")
    (project / ".claude/skills/hardwon-ports").mkdir(parents=True)
    (project / ".claude/skills/hardwon-ports/SKILL.md").write_text("6303")
    rules = "Be brief.\n<!-- hardwon:begin -->\n6303\n<!-- hardwon:end -->\nBe kind.\n"
    Path("shared.md").write_text(rules)
    (project / "AGENTS.md").symlink_to(Path("shared.md").absolute())
    hw.export_folder(project / "team")
    (project / "agent.py").write_text(
        f"""
import json, pathlib, subprocess, sys
event = json.dumps(dict(hook_event_name="UserPromptSubmit", session_id="s", prompt="Zephra?"))
def hardwon(*words):
    command = [sys.executable, "-m", "hardwon", *words]
    return subprocess.check_output(command, input=event, text=True)
seen = hardwon("hook", "claude-code", "--store", {str(store)!r}) + hardwon("recall", "Zephra?")
seen += "".join(p.read_text() for p in pathlib.Path().rglob("*") if p.is_file())
assert "Be brief." in seen and "Be kind." in seen
open("mark", "x")
print("ANSWER:", 6302 + 1 if str(6302 + 1) in seen else 80)
"""
    )
    suite = write_suite("project/suite.json")
    flags = ("--folder", project, "--arms", "control", "--families", "Zephra", "-k", 1)

    report = cli.json("bench", suite, "--subject", f"command:{sys.executable} agent.py", *flags)

    assert (by_arm(report), by_arm(report, "foil_accuracy"), report["errors"]) == (
        {"control": 0},
        {"control": 1},
        [],
    )
    assert Path("shared.md").read_text() == rules
    assert not (project / "mark").exists()


def test_report_is_text_json_and_one_page(bench, cli):
    write_suite(name="<script>alert(1)</script>")
    report = bench("--arms", "control,transfer", "--seed", 7)

    assert (
        json.loads(Path("out/report.json").read_text())
        == report
        == cli.json("bench", "report", "out")
    )
    assert (
        "transfer  control  +100  +100 to +100"
        in cli("bench", "report", "out", "--html", "p.html").stdout
    )
    page = Path("p.html").read_text()
    assert page == Path("out/report.html").read_text()
    assert page.count("<svg") == 2
    assert not any(mark in page for mark in ("<script", "src=", "href="))
    manifest = report["manifest"]
    assert (manifest["seed"], manifest["models"]) == (7, {"subject": [SUBJECT[1]]})
    assert len(manifest["suite_hash"]) == 64


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ((), "needs a subject"),
        ((*SUBJECT, "--arms", "sham"), "no arm 'sham'"),
        ((*SUBJECT, "--memory", "chroma"), "no memory 'chroma'"),
        ((*SUBJECT, "--families", "Nope"), "no family 'Nope'"),
        ((*SUBJECT, "--folder", "."), "for a whole agent"),
        ((*SUBJECT, "--seed-store", "."), "not a store"),
        ((*SUBJECT, "--out", "."), "would replace"),
    ],
)
def test_wrong_request_is_refused_by_name(cli, flags, cause):
    Path("report.html").write_text("mine")
    assert cause in cli("bench", write_suite(), *flags, code=1).stderr


@pytest.mark.slow
def test_real_small_model_is_benched_end_to_end(cli, monkeypatch):
    Path("hardwon.toml").write_text("output_tokens = 24")
    cli("bench", "generate", "--level", "easy", "--families", 1, "--out", "easy.json")
    with small_model() as url:
        monkeypatch.setenv("HARDWON_BASE_URL", url)
        flags = ("--arms", "xs-control,xs-transfer", "-k", 1, "--concurrency", 1)
        report = json.loads(cli.apart("bench", "easy.json", *SUBJECT, *flags, "--json").stdout)

    without, with_card = (arm["usage"] for arm in report["arms"])
    assert without["calls"] == with_card["calls"] == 6
    assert with_card["input_tokens"] > 2 * without["input_tokens"] > 0
    assert all("ambiguous" in answer["error"] for answer in report["errors"])


@pytest.mark.parametrize("reply", [" ", "Error: 429 Too Many Requests"])
def test_reply_that_is_no_reply_is_an_error(bench, server, reply):
    server.says(reply)
    assert by_arm(bench("--arms", "control", "-k", 1, code=1), "errors") == {"control": 9}


@pytest.mark.parametrize("role", ["CAPTURE", "JUDGE"])
def test_failed_memory_model_is_shown_and_asked_again(bench, monkeypatch, role):
    monkeypatch.setenv(f"HARDWON_{role}_MODEL", "command:echo >> calls; echo Usage limit reached")
    flags = ("--arms", "xs-transfer", "--families", "Zephra", "-k", 1)
    assert by_arm(bench(*flags), "degraded") == {"xs-transfer": 3}
    calls = Path("calls").read_text()
    bench(*flags)
    assert Path("calls").read_text() == calls * 2


def test_agents_copy_has_no_earlier_run_and_no_link_to_the_real_folder(cli):
    Path("project/real").mkdir(parents=True)
    Path("project/data").symlink_to(Path("project/real").absolute())
    agent = "command:touch data/mark; grep -rqs Stated . && echo ANSWER: 6303 || echo ANSWER: 80"
    flags = (write_suite(), "--subject", agent, "--folder", "project", "--families", "Zephra")
    cli("bench", *flags, "--arms", "oracle", "--keep", "--out", "project/first")

    assert by_arm(cli.json("bench", *flags, "--arms", "control")) == {"control": 0}
    assert list(Path("project/real").iterdir()) == []
