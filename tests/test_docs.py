"""The manual's examples run, and say what hardwon says.

A page's `console` blocks are typed in order, in a new repository. In their output `…` is anything.
A comment such as `<!-- agent runs: git push -->` stands for what happens between them.
"""

import os
import re
import shlex
import sys
from pathlib import Path

import pytest
import typer

from hardwon.cli.app import GROUPS, app
from tests.support import docs
from tests.support.agent import HookedAgent, enter_repository, shell
from tests.support.command import Command
from tests.support.outside import ROOT

PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]
TEXTS = {page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8") for page in PAGES}
COMMANDS = dict(docs.leaves("", typer.main.get_command(app)))
STEP = (
    r"(?s)```(console|python)\n(.*?)```|<!-- (user types|agent runs|agent edits|shell): (.*?) -->"
)
CHANGING = r"\d{4}-\d\d-\d\d(?:T[\d:]+)?|\b(?=\w*\d)[0-9a-f]{10,16}\b"


def typed(line):
    """What a line prints. One that only runs hardwon does so in this process, which is quick."""
    if not line.startswith("hardwon"):
        done = shell(line)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()
    words = shlex.split(line.replace("\\\n", ""), comments=True)[1:]
    return typer.testing.CliRunner().invoke(app, words, catch_exceptions=False).output


def says_the_same(written, printed):
    printed = printed.replace(str(Path.cwd()), "~/shop").replace(str(Path.home()), "~")
    written, printed = (re.sub(CHANGING, "#", " ".join(x.split())) for x in (written, printed))
    return re.fullmatch(".*".join(re.escape(part.strip()) for part in written.split("…")), printed)


@pytest.mark.parametrize("page", [name for name, text in TEXTS.items() if re.search(STEP, text)])
def test_examples_run_as_shown(page, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    enter_repository("shop")
    cli, names, wrong = Command(None), {}, []
    agent = HookedAgent(cli)
    happen = {
        "user types": cli.prompt,
        "agent runs": agent.run,
        "agent edits": agent.edit,
        "shell": typed,
    }
    for kind, block, event, what in re.findall(STEP, TEXTS[page]):
        if event:
            happen[event](what)
        elif kind == "python":
            exec(block, names)
        for line, written in re.findall(
            r"(?ms)^\$ (.*?(?<!\\))\n(.*?)(?=^\$ |\Z)", block * (kind == "console")
        ):
            printed = typed(line)
            wrong += [] if says_the_same(written, printed) else [f"$ {line}\n{printed}"]
    assert not wrong, "\n".join(wrong)


def test_every_command_that_is_shown_exists_with_its_options():
    blocks = (
        x for text in TEXTS.values() for x in re.findall(r"(?s)```(?:sh|text)\n(.*?)```", text)
    )
    lines = [x for block in blocks for x in re.findall(r"(?m)^(?:\$ )?hardwon ([a-z].*)", block)]
    lines = [line for line in lines if not re.match("stopped|sent|learned", line)]
    assert len(lines) > len(COMMANDS)
    for words in (shlex.split(line.rstrip("\\"), comments=True) for line in lines):
        command = (
            COMMANDS.get(" ".join(words[:2]))
            or COMMANDS.get(words[0])
            or COMMANDS[f"{words[0]} run"]
        )
        known = {name for one in command.params for name in (*one.opts, *one.secondary_opts)}
        assert {word for word in words if re.match("--?[a-z]", word)} <= known, words


@pytest.mark.parametrize("name", ["commands", "settings"])
def test_reference_is_up_to_date(name):
    assert docs.up_to_date(name) == TEXTS[f"docs/{name}.md"], "Run python -m tests.support.docs"


def test_help_opens_with_eight_commands_and_groups_all_the_rest(cli):
    first, *_ = GROUPS.values()
    listed = re.findall(r"(?m)^│ ([a-z]+) ", Command(None)("--help").stdout)
    assert len(first) <= 8 and listed[: len(first)] == list(first)
    assert sorted(listed) == sorted({name.split()[0] for name in COMMANDS})


def test_each_commands_help_has_an_example():
    assert [name for name, x in COMMANDS.items() if f"Example: hardwon {name}" not in x.help] == []


def test_every_link_leads_to_a_file_and_a_heading():
    for name, text in TEXTS.items():
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (ROOT / name).parent / path if path else ROOT / name
            assert target.exists(), (name, path)
            headings = (
                re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8")) if anchor else [""]
            )
            assert anchor in (
                re.sub(r"[^\w -]", "", x).lower().replace(" ", "-") for x in headings
            ), (name, anchor)


def json_example(page):
    return re.search(r"(?s)```json\n(.*?)```", TEXTS[page])[1]


def test_example_run_imports(hw, tmp_path):
    (tmp_path / "run.json").write_text(json_example("docs/reflection.md"))
    [run] = hw.import_runs(tmp_path / "run.json")
    assert [attempt.verdict for attempt in run.steps[0].attempts] == ["passed", "failed"]


def test_example_suite_runs(cli, tmp_path):
    (tmp_path / "suite.json").write_text(json_example("docs/bench.md"))
    assert cli.json("bench", "suite.json", "--recall-only")["recall"]["hit"] == 1


def test_contents_list_every_page():
    listed = re.findall(r"\]\((\S+\.md)\)", TEXTS["docs/README.md"])
    assert sorted([*listed, "README.md"]) == sorted(page.name for page in ROOT.glob("docs/*.md"))


def test_every_file_that_contributing_names_is_there():
    named = re.findall(r"`([\w.]+/[\w./-]*)`", TEXTS["CONTRIBUTING.md"])
    places = (ROOT, ROOT / "src/hardwon")
    assert named and [x for x in named if not any((place / x).exists() for place in places)] == []
