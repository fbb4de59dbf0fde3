"""A guard stops a call in each of its ordinary spellings, and lets a harmless one pass."""

from pathlib import Path

import pytest

from hardwon.guards.call import read_call
from hardwon.guards.matching import matches, searched_text
from hardwon.guards.triggers import parse_triggers, required_texts
from tests.support.agent import write
from tests.support.command import denial_in
from tests.support.project import git

PIPES = "ls | sort | head\nyarn add zod"
GEN = "src/gen/api.ts"
CASES = {
    "command:npm publish": (
        ["mise exec -- npm publish"],
        ["npm publish --dry-run", "npm publish --help"],
    ),
    "command:git stash": (["git stash", "git stash pop"], ["git stash list", "git stash show -p"]),
    "command:git push --force": (
        ["git push -f", "git push -uf origin x", "git push origin +topic", "rtk git push --force"],
        ["git push --force-with-lease", "git push -fn"],
    ),
    "command:git commit -n": (["git commit --no-verify"], ["git commit -m -n"]),
    "command:git push": (["git -C web push"], ["git --no-pager stash push"]),
    "command:rm -rf": (["rm --recursive --force a", "rm -Rf a"], ["rm -r a"]),
    "command:jest": (["npx jest", "pnpm exec jest"], ["pnpm add jest"]),
    "command:pip install": (["python -m pip install x", "pip3 install x"], ["uv pip install x"]),
    "command:npm install": (["npm i x"], ["npm run install"]),
    "command:pnpm run build": (["pnpm build"], ["pnpm run lint build"]),
    "command:docker compose down": (
        ["docker compose -f a.yml down"],
        ["docker compose exec web ./down", "docker compose run web migrate down"],
    ),
    "command:yarn": (
        [f"{PIPES} 2>&1", f"{PIPES} > log", f"{PIPES} && ls"],
        ["ls | sort |\nhead yarn"],
    ),
    "path:src/gen/**": (
        [
            *(f"sed -i s/a/b/ {GEN}", f"echo x >> {GEN}", f"echo x | tee {GEN}", f"cp a.ts {GEN}"),
            *("cd src/gen && perl -pi -e s/a/b/ api.ts", f"cat <<EOF > {GEN}\nx\nEOF"),
        ],
        [f"sed -n 1p {GEN}", f"cat {GEN} > copy.ts", f"cp {GEN} a.ts", f"grep x {GEN} 2>&1"],
    ),
    "path:*.{ts,tsx}": (["touch src/a.ts", "touch src/a.tsx"], ["touch src/a.js"]),
    r"text:console\.log": (["cat > a.js <<'EOF'\nconsole.log(1)\nEOF"], ["grep console.log > a"]),
}


def is_matched(written, line, tool="Bash"):
    """The hook's shortcut must never pass over a call that matches."""
    [trigger] = parse_triggers([written])
    call = read_call(tool, {"command": line}, "/app", "/app")
    text = searched_text(trigger.kind, call)
    is_found = all(part in text for part in required_texts(trigger.kind, trigger.pattern))
    return is_found and matches(trigger, call)


@pytest.mark.parametrize("written", CASES)
def test_trigger_matches_each_spelling_and_no_harmless_call(written):
    wrong, harmless = CASES[written]
    assert [line for line in (*wrong, *harmless) if is_matched(written, line)] == wrong


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("npm publish", "npm.cmd publish"),
        ("npm publish", "NPM publish"),
        ("npm publish", r'& "C:\Program Files\nodejs\npm.cmd" publish'),
        ("git push --force", r"C:\tools\git.exe push --force"),
        ("jest", r".\node_modules\.bin\jest"),
    ],
)
def test_powershells_spellings_match(words, line):
    assert is_matched(f"command:{words}", line, "PowerShell")


def test_rule_that_asks_for_a_runner_lets_that_form_pass(agent, hw):
    hw.teach("Use `uv run pytest`, not bare `pytest`.", on=["command:pytest"])
    lines = ("pytest", "python -m pytest", "uv run pytest")
    assert [bool(agent.ask(line)) for line in lines] == [True, True, False]


@pytest.mark.parametrize("worktree", ["../beside", ".claude/worktrees/inside"])
def test_path_is_guarded_in_another_worktree(hooked, hw, worktree):
    git("worktree", "add", "-q", worktree)
    hw.teach("Leave it alone.", on=["path:src/gen/**"])
    assert hooked.edit(Path(worktree, GEN).resolve())


def test_whole_file_that_keeps_an_old_line_adds_none(cli, hw):
    hw.teach("No logging.", on=[r"text:console\.log\("])
    write("a.js", "console.log('old')\none\n")
    for added, is_stopped in (("two", False), ("console.log('new')", True)):
        whole = {"file_path": "a.js", "content": f"console.log('old')\n{added}\n"}
        assert (
            bool(denial_in(cli.hook("PreToolUse", tool_name="Write", tool_input=whole)))
            == is_stopped
        )


def test_rule_for_a_folder_leaves_commands_in_another_alone(agent, hw, monkeypatch):
    hw.teach("Use pnpm in web.", on=["command:yarn"], paths=["web/**"])
    assert [bool(agent.ask(f"cd {to} && yarn add x")) for to in ("legacy", "web")] == [False, True]
    monkeypatch.chdir("docs")
    assert not agent.ask("yarn add x")


def test_triggers_with_a_comma_between_are_two(agent, cli):
    cli("teach", "Use pnpm.", "--on", "command:yarn,command:npm")
    assert agent.ask("yarn add x") and agent.ask("npm i")


@pytest.mark.parametrize("steps", [[], ["git status"]])
def test_stopped_call_that_is_then_made_in_another_way_is_overridden(hooked, hw, steps):
    id = hw.teach("Never force a push.", on=["command:git push --force"]).id
    stops = [
        hooked.run(line) for line in ("git push --force", *steps, "git push -f", "git push -f")
    ]
    assert stops[-2] and not stops[-1]
    hooked.finish()
    stats = hw.lesson_stats(id)
    assert (stats.heeded, stats.overridden) == (0, 1)


def test_call_that_ran_unchecked_after_a_stop_is_overridden(cli, hw):
    id = hw.teach("Never force a push.", on=["command:git push --force"]).id
    cli.before("git push --force")
    cli.after("git push -f")
    cli.before("ls")
    assert "0 heeded, 1 overridden" in cli("lessons", "show", id).stdout
