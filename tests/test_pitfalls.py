"""The faults that users of other memory tools report, one kind a test."""

import json
import subprocess

import pytest

from tests.support.command import HARDWON, card_in
from tests.support.episodes import ABOUT_METER, BUILD, DESCRIPTION, METER, ids
from tests.support.outside import ROOT, processes_naming, wait_until


def captures(hw, feedback):
    learned = hw.learn(BUILD["task"], BUILD["answer"], feedback)
    return learned.outcome != "none" or hw.episodes() or hw.lessons()


@pytest.mark.parametrize("said", ["no popup came up", "no worries", "No rush", "no idea"])
def test_leading_no_is_not_a_correction(hw, said):
    assert not captures(hw, said)


@pytest.mark.parametrize(
    "said",
    [
        "should we leave the cache alone?",
        "that won't work for next year's port",
        "what if we never used the linker flag?",
        "I'll try that tomorrow",
    ],
)
def test_question_or_plan_is_not_a_rule(hw, said):
    assert not captures(hw, said)


@pytest.mark.parametrize("said", ["love it", "you're amazing", "nice!", "thanks"])
def test_praise_is_not_a_report(hw, said):
    assert not captures(hw, said)


@pytest.mark.parametrize(
    "said",
    [
        "Base directory for this skill: /skills/review\n\nThat's wrong: never skip a failed test.",
        "<task-notification>The job failed. That was wrong.</task-notification>",
        "<system-reminder>No, that's wrong, it still fails.</system-reminder>",
        "[Background task failed: wrong exit code]",
    ],
)
def test_hosts_text_is_not_the_operators(hw, said):
    assert not captures(hw, said)


@pytest.mark.parametrize("agreement", ["right", "yes, that's correct"])
def test_repeating_a_card_adds_no_support(hw, agreement):
    first = hw.learn(**METER).episode
    card = hw.recall(ABOUT_METER, conversation="later").card
    answer = f"{card}\nVelmora reads 37.5 kWh high, so the real figure is 462.5."

    hw.learn(ABOUT_METER, answer, agreement, conversation="later")

    assert hw.episodes() == [first]


def test_name_that_a_model_invents_is_dropped(modelled, server):
    server.says(
        {
            "abstraction": "Readings from Quorvex are too high.",
            "preconditions": ["the source is Quorvex", "the source is Velmora"],
            "not_if": ["it is past 2031"],
            "specifics": ["Quorvex", "99.9", "Velmora"],
        }
    )
    episode = modelled.learn(**METER, outcome="corrected").episode

    assert episode.structure.preconditions == ("the source is Velmora",)
    assert not any(made_up in repr(episode) for made_up in ("Quorvex", "99.9", "2031"))


def test_same_correction_on_nine_days_is_one_entry(hw):
    wordings = (
        "No, that's wrong. Velmora reads 37.5 kWh high.",
        "no, that's wrong. Velmora reads 37.5 kWh high",
        "No, that's wrong.  Velmora reads 37.5 kWh high!",
    )
    for day in range(9):
        hw.learn(METER["task"], METER["answer"], wordings[day % 3], conversation=f"day-{day}")

    found = hw.recall(ABOUT_METER)

    assert len(hw.episodes()) == 9
    assert len(found.matches) == 1
    assert "Reported 9 times" in found.card


@pytest.mark.parametrize("first_as", ["lesson", "episode"])
def test_later_fact_leads_the_old(hw, first_as):
    if first_as == "lesson":
        old = hw.teach("sftp is on port 22")
    else:
        old = hw.learn("which port is sftp on?", "2222", "no, sftp is on port 22").episode
    new = hw.learn("upload the report by sftp", "Using port 22.", "wrong, sftp moved to 50022")

    found = hw.recall("what port is sftp on?")

    assert found.card.index(new.episode.id) < found.card.index(old.id)


@pytest.mark.parametrize("message", ["qqzx vvtk", "write a haiku about autumn"])
def test_unrelated_message_gets_no_card(hw, message):
    hw.learn(**METER)
    hw.learn(**BUILD)
    assert hw.recall(message).card is None


@pytest.mark.parametrize(
    "odd", ["don't", "a/b", "20.04", '"', "NEAR(", "*", "\0", "a OR", "\ud83d"]
)
def test_punctuation_is_an_ordinary_lookup(hw, odd):
    episode = hw.learn(**METER).episode

    alone, within = hw.recall(odd), hw.recall(f"{odd} Velmora {odd}")

    assert (alone.skipped, alone.degraded, alone.card) == (None, None, None)
    assert ids(within) == [episode.id]


@pytest.mark.parametrize(
    ("stored", "asked"),
    [
        ("打印机只支持WPA2加密", "打印机连不上"),
        ("Velmora的读数总是偏高37.5", "请问Velmora显示500对吗"),
        ("Velmora reads 37.5 high", "Velmoraの値は正しいですか"),
        ("プリンターはWPA2のみ対応しています", "プリンターが繋がらない"),
        ("Der Zähler Velmora zeigt 37,5 zu viel.", "Was ist der Wert, wenn Velmora 500 meldet?"),
        ("El medidor Velmora marca 37,5 de más.", "¿Cuál es el valor real si Velmora dice 500?"),
        ("프린터는 WPA2만 지원합니다", "프린터가 연결이 안 돼요"),
        ("الطابعة تدعم WPA2 فقط", "لا أستطيع توصيل الطابعة"),
        ("Принтер поддерживает только WPA2", "не могу подключить принтер"),
    ],
)
def test_any_script_matches(hw, stored, asked):
    hw.teach("数据库每天凌晨三点备份")
    lesson = hw.teach(stored)
    assert ids(hw.recall(asked)) == [lesson.id]


@pytest.mark.slow
def test_hook_leaves_no_process_behind(cli, store, server):
    server.says(DESCRIPTION)
    command = [*HARDWON, "hook", "claude-code", "--store", store]
    environment = {"HARDWON_CAPTURE_MODEL": "openai-compatible:scripted"}
    cli.prompt(METER["task"])
    cli.answer(METER["answer"])
    cli.prompt(METER["feedback"], environment=environment)
    for _ in range(5):
        running = [
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
            for _ in range(5)
        ]
        for number, process in enumerate(running):
            event = {"hook_event_name": "UserPromptSubmit", "session_id": f"s{number}"}
            process.stdin.write(json.dumps({**event, "prompt": ABOUT_METER}).encode())
            process.stdin.close()
        assert running[0].wait() == 0
        for process in running[1:]:
            process.kill()
            process.wait()

    wait_until(lambda: not processes_naming(store))
    assert cli.json("episodes", "list")[0]["structure"]


def test_off_calls_no_model_and_captures_nothing(cli, store, server):
    cli("teach", "Velmora reads 37.5 kWh high.")
    cli("mode", "--capture", "off", "--recall", "off")
    model = ("--model", "openai-compatible:scripted")

    replies = [
        cli.prompt(METER["task"], *model),
        cli.answer(METER["answer"], *model),
        cli.prompt(METER["feedback"], *model),
    ]

    assert replies == [{}, {}, {}]
    assert not processes_naming(store)
    assert not server.requests
    assert cli.json("episodes", "list") == []
    assert b"March" not in (store / "hardwon.db").read_bytes()


@pytest.mark.parametrize(
    "console", [{"LC_ALL": "C", "PYTHONUTF8": "0"}, {"PYTHONIOENCODING": "cp1252"}]
)
def test_any_console_encoding_gives_valid_output(cli, console):
    lesson = "Velmora affiche 37,5 de trop à l'entrée 🔥 计量"
    cli("teach", lesson)

    plain = cli.apart("recall", "Velmora?", **console)
    as_json = cli.apart("recall", "Velmora?", "--json", **console)

    assert (plain.returncode, as_json.returncode) == (0, 0)
    assert b"37,5" in plain.stdout
    assert lesson in json.loads(as_json.stdout)["card"]
    assert lesson in card_in(cli.prompt("Velmora?", environment=console))


def test_wall_of_text_gets_a_short_card_of_the_best(hw):
    for number in range(40):
        hw.teach(f"node-{number:02} logs its times {number + 2} minutes late.")
    episode = hw.learn(**METER).episode
    log = "".join(f"12:00:{n % 60:02} INFO node-{n % 40:02} heartbeat {n}\n" for n in range(14_000))

    found = hw.recall(f"{log}\nSo what did the Velmora meter really use, if it shows 500 kWh?")

    assert len(log) > 500_000
    assert len(found.card) <= 2400
    assert len(found.matches) <= 3
    assert episode.id in ids(found)


def test_few_of_two_hundred_rules_are_shown(hw, tmp_path):
    known = json.loads((ROOT / "benchmarks/data/rules.json").read_text(encoding="utf-8"))["rules"]
    rules = [rule["lesson"] for rule in known]
    rules += [f"The worker queue-{n} is drained on day {n} of the year." for n in range(139)]
    wanted = "Never run the tide table import during business hours: it locks the berths table."
    (tmp_path / "AGENTS.md").write_text("".join(f"- {rule}\n" for rule in [*rules, wanted]))
    assert hw.import_("AGENTS.md").added == 200

    found = hw.recall("can you run the tide table import now?")

    assert hw.get(ids(found)[0]).text == wanted
    assert len(found.matches) <= 3
