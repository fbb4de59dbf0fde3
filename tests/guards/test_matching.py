import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon import InputError
from hardwon.guards.call import Call, read_call
from hardwon.guards.matching import matches, searched_text
from hardwon.guards.triggers import parse_triggers, required_texts
from hardwon.hook.calls import kept


def is_matched(written, call):
    """The hook's shortcut must never pass over a call that matches."""
    [trigger] = parse_triggers([written])
    found = matches(trigger, call := call._replace(cwd="/app/web", root="/app"))
    text = searched_text(trigger.kind, call)
    assert not found or all(part in text for part in required_texts(trigger.kind, trigger.pattern))
    return found


@pytest.mark.parametrize(
    "line",
    [
        "yarn add zod",
        "cd web && yarn add zod",
        "false || yarn add zod; ls",
        "ls\nyarn add zod",
        "cat names | xargs -n 1 yarn add",
        "(cd web; yarn add zod) 2>&1 | tail",
        "CI=1 FOO='a b' yarn add zod",
        "sudo -u web env CI=1 timeout 30 yarn add zod",
        "bash -lc 'cd web && sh -c \"yarn add zod\"'",
        "/usr/local/bin/yarn add zod",
        'echo "$(yarn add zod)"',
        "for name in a b; do yarn add $name; done",
        "if true; then y\\arn 'add' zod; fi",
        "yarn --cwd web add zod",
        "yarn \\\n  add zod",
        "ls && yarn 2>/dev/null add zod",
        "cat <<EOF && yarn add zod\ntext\nEOF",
        "cat > notes <<'EOF'\ntext\nEOF\nyarn add zod",
        "find . -name web -exec yarn add zod \\;",
        "yarn add zod && echo 'never closed",
    ],
)
def test_command_is_found_however_it_is_run(line):
    assert is_matched("command:yarn add", Call(command=line))


@pytest.mark.parametrize(
    "line",
    [
        "git commit -m 'drop yarn add'",
        'git commit -m "one; yarn add zod"',
        "git commit -m \"$(cat <<'EOF'\nIt's done\nyarn add zod\nEOF\n)\"",
        "grep -r 'yarn add' .",
        "grep yarn add",
        "cat > notes <<EOF\nyarn add zod\n$(yarn add zod)\nEOF",
        "ls # && yarn add zod",
        "echo yarn add zod",
        "yarn remove add",
        "yarnx add zod",
        "command -v yarn add",
        "",
    ],
)
def test_command_is_not_found_in_text(line):
    assert not is_matched("command:yarn add", Call(command=line))


@pytest.mark.parametrize(
    ("words", "wrong", "right"),
    [
        ("git push --force", "git -C web push origin main --force", "git push --force-with-lease"),
        ("git push", "git --no-pager push", "git stash push"),
        ("git push main", "git push -u origin main", "git push origin main-fix"),
        ("git commit --no-verify", "git commit -m x --no-verify", "git commit -m --no-verify"),
        ("rm -rf", "rm -f -r build", "rm -r -- -f"),
        ("git add -A", "git add -vA", "git add -u"),
        ("git add .", "git add .", "git add ./src"),
        ("sudo", "sudo ls", "ls sudo"),
        ("* --no-verify", "git push --no-verify", "git push"),
        ("pytest", "uv run pytest -x", "uv add pytest"),
        ("./deploy.sh prod", "scripts/deploy.sh prod", "./deploy.sh staging"),
    ],
)
def test_words_tell_the_wrong_command_from_the_right(words, wrong, right):
    found = [is_matched(f"command:{words}", Call(command=line)) for line in (wrong, right)]
    assert found == [True, False]


@given(st.text(max_size=60))
def test_no_quoted_text_is_taken_for_a_command(text):
    line = f"git commit -m {shlex.quote(text + '; yarn add x')}".replace("\0", "")
    assert not is_matched("command:yarn add", Call(command=line))
    assert is_matched("command:yarn add", Call(command=f"{line} && yarn add x"))


PATCH = "*** Begin Patch\n*** Update File: gen/a.go\n@@\n old\n-gone\n+sleep(1)\n*** End Patch"


@pytest.mark.parametrize(
    ("tool", "fields"),
    [
        ("Edit", {"file_path": "gen/a.go", "old_string": "old", "new_string": "old\nsleep(1)"}),
        ("MultiEdit", {"file_path": "gen/a.go", "edits": [{"new_string": "sleep(1)"}]}),
        ("Write", {"file_path": "/app/web/gen/a.go", "content": "sleep(1)"}),
        ("NotebookEdit", {"notebook_path": "../web/gen/a.go", "new_source": "sleep(1)"}),
        ("apply_patch", {"command": PATCH}),
        ("Bash", {"command": f"apply_patch <<'EOF'\n{PATCH}\nEOF"}),
        ("replace", {"file_path": "gen/a.go", "new_string": "sleep(1)"}),
        ("edit", {"path": "gen/a.go", "edits": [{"oldText": "gone", "newText": "sleep(1)"}]}),
    ],
)
def test_each_hosts_edit_has_its_path_and_its_new_text(tool, fields):
    call = read_call(tool, fields, "", "")
    found = ["path:web/gen/**", "path:*.go", "path:gen/", "path:**/gen/*.go", r"text:sleep\(\d"]
    missed = ["path:gen/**", "path:web/*.go", "path:a", "text:old|gone", "command:sleep"]
    assert [one for one in (*found, *missed) if is_matched(one, call)] == found


def test_reads_and_other_projects_files_match_no_path():
    assert not is_matched("path:*.go", read_call("Read", {"file_path": "a.go"}, "", ""))
    assert not is_matched("path:*.go", read_call("Write", {"file_path": "/tmp/a.go"}, "", ""))


def test_tool_is_matched_by_name_in_any_host():
    assert is_matched("tool:mcp__linear__*", Call("mcp__linear__create_issue"))
    assert is_matched("tool:Write", Call("write_file"))
    assert not is_matched("tool:Write", Call("TodoWrite"))


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("yarn", "command:WORDS"),
        ("command:", "1 to 300"),
        ("command:a && b", "one command"),
        ("command:echo 'a", "quote"),
        ("command:--force", "program"),
        ("command:mysql -phunter22", "secret"),
        ("path:../x", "root"),
        ("text:print(", "no regular expression"),
        ("text:a*", "every text"),
        *(
            (f"text:{slow}", "very long")
            for slow in (
                "(a+)+$",
                r"(\w+\s?)+$",
                "(a|aa)+b",
                r"(\w|\d\d)+!",
                ".*a.*b.*c",
                r"\s*\s*\s*x",
                r"(x+)\1",
                "(.*,){12}x",
                "a?" * 30 + "a" * 30,
            )
        ),
    ],
)
def test_bad_or_slow_trigger_is_refused_and_nothing_is_stored(hw, written, cause):
    with pytest.raises(InputError, match=cause):
        hw.teach("No.", on=[written])
    assert hw.lessons() == []


@pytest.mark.parametrize(
    "pattern",
    [
        r"console\.log\(",
        r"#\s*type:\s*ignore",
        r"(\w+\.)+query\(",
        r"except.*:\s+pass",
        "(?:ab|cd)+e",
    ],
)
def test_ordinary_pattern_is_taken(pattern):
    assert parse_triggers([f"text:{pattern}"])


@pytest.mark.parametrize(
    "line",
    [
        "cat > a.py <<'EOF'\nPRIVATE = 1\nEOF\nmake test",
        "echo 'PRIVATE = 1' > a.py && make test",
        "python -c 'import os\nPRIVATE = 1' && make test",
        "PGPASSWORD=PRIVATE123 make test",
        "tee a.py <<< PRIVATE; make test",
    ],
)
def test_kept_call_has_its_commands_and_no_contents_or_secret(line):
    call = kept(Call(command=line))
    assert "PRIVATE" not in call.command
    assert is_matched("command:make test", call)
