"""An imported lesson keeps whatever gave it sense in its file."""

import json
from pathlib import Path

import pytest

from hardwon import InputError
from tests.support.episodes import METER


def imported(hw, name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    hw.import_(name)
    return hw.lessons()


def said(lesson):
    return f"{lesson.cue}\n{lesson.text}"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Never do any of the following:\n\n- Wipe the Ombrel queue.\n", "Never"),
        ("## Don'ts\n\n- Wipe the Ombrel queue.\n", "Don't"),
        ("## Avoid\n\n1. Wipe the Ombrel queue.\n", "Avoid"),
        ("- Do not:\n  - Wipe the Ombrel queue.\n", "Do not"),
        ("| Action | Permitted |\n| - | - |\n| Wipe the Ombrel queue. | No |\n", "Permitted: No"),
    ],
)
def test_prohibition_stays_one_on_the_card(hw, text, word):
    imported(hw, "rules.md", text)
    assert word in hw.recall("should I wipe the Ombrel queue?").card


@pytest.mark.parametrize(
    ("name", "text", "each"),
    [
        (
            "labels.md",
            "**Dry run**\n- Touches no real account\n\n**Full run**\n- Bills every account\n",
            [("Dry run", "Touches no"), ("Full run", "Bills every")],
        ),
        (
            "table.md",
            "| Job | Danger | Advice |\n|-|-|-|\n"
            "| `reindex` | It locks the whole table. | Run it only at night. |\n"
            "| `prune` | It drops old rows. | Take a backup before it. |\n",
            [("reindex", "locks", "at night"), ("prune", "drops", "backup")],
        ),
        (
            "headings.md",
            "## Ombrel\n\n- Drain it before a restart.\n\n"
            "## Pellam\n\n- Drain it before a restart.\n",
            [("Ombrel", "Drain"), ("Pellam", "Drain")],
        ),
        (
            "values.csv",
            "service,lesson,value\nOmbrel,Keep this many replicas running,5\n",
            [("Ombrel", "replicas", "5")],
        ),
        (
            "LEARNINGS.md",
            "## [LRN-7] correction\n\n**Logged**: 2026-02-01\n**Priority**: low\n\n### Summary\n"
            "Keep the header when you sort a sheet.\n\n### Metadata\n- Source: chat\n- Tags: csv\n",
            [("Keep the header",)],
        ),
        (
            "story.md",
            "# Uploads hang behind the proxy\n\n## Problem\n\nLarge uploads never end.\n\n"
            "## What Didn't Work\n\n- Raise the timeout\n\n## Solution\n\nTurn buffering off.\n",
            [("never end", "Didn't Work: Raise the timeout", "buffering off")],
        ),
        (
            "feedback_rebase.md",
            "---\nname: rebase\ndescription: Branch history\ntype: feedback\n---\n\nRebase, and "
            "never merge.\n\n**Why:** Bisecting broke.\n\n**How to apply:** Pull with --rebase.\n",
            [("never merge", "Bisecting broke", "--rebase")],
        ),
        (
            "title.md",
            "# Two schemas\n\n"
            "Any column that is added to one schema must be added to the other.\n\n"
            "## Views\n\nViews are generated and need no change.\n",
            [("must be added to the other",), ("Views are generated",)],
        ),
    ],
)
def test_each_entry_is_one_lesson_with_its_label_subject_values_and_reason(hw, name, text, each):
    lessons = imported(hw, name, text)
    assert len(lessons) == len(each)
    for lesson, parts in zip(lessons, each, strict=True):
        assert all(part in said(lesson) for part in parts), said(lesson)


@pytest.mark.parametrize(
    ("name", "head", "paths"),
    [
        ("a.mdc", 'globs: ["db/**/*.sql"]\nalwaysApply: false', ("db/**/*.sql",)),
        ("a.mdc", "globs: *.sql,db/**", ("*.sql", "db/**")),
        ("a.md", 'paths:\n  - "db/**"', ("db/**",)),
        ("a.mdc", "alwaysApply: true", ()),
    ],
)
def test_front_matter_makes_a_rule_and_scopes_it(hw, name, head, paths):
    [rule] = imported(hw, name, f"---\n{head}\n---\n\n- Write keywords in capitals\n")

    assert (rule.target, rule.paths) == ("rules", paths)
    briefing = hw.recall("add a favicon", conversation="one").briefing
    assert all(part in briefing for part in ("keywords in capitals", *paths))


GOOD, BAD = "Check the currency before you add.", "Guess the currency from the locale."


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rows.csv", f"lesson,status\n{GOOD},active\n{BAD},deprecated\n"),
        (
            "playbook.txt",
            f"## TIPS\n[tip-00001] helpful=3 harmful=0 :: {GOOD}\n"
            f"[tip-00002] helpful=1 harmful=5 :: {BAD}\n",
        ),
        (
            "skillbook.json",
            json.dumps(
                {
                    "skills": {
                        "t-1": {"id": "t-1", "content": GOOD, "helpful": 2, "status": "active"},
                        "t-2": {"id": "t-2", "content": BAD, "helpful": 2, "status": "invalid"},
                    }
                }
            ),
        ),
    ],
)
def test_what_its_file_has_withdrawn_is_not_active(hw, name, text):
    lessons = imported(hw, name, text)
    assert [(x.text, x.status) for x in lessons] == [(GOOD, "active"), (BAD, "retired")]


@pytest.mark.conformance("served")
def test_folder_is_read_and_a_dry_run_shows_it_first(hw, cli):
    Path(".cursor/rules/db").mkdir(parents=True)
    Path(".cursor/rules/money.mdc").write_text(f"- {GOOD}\n")
    Path(".cursor/rules/db/notes.md").write_text("- Name every index.\n")
    Path(".cursor/rules/broken.json").write_text("{")

    told = cli("import", ".cursor/rules", "--dry-run").output
    assert all(part in told for part in ("money.mdc line 1", GOOD, "broken.json"))
    assert hw.lessons() == []

    assert hw.import_(".cursor/rules").added == 2
    hw.retire(hw.lessons()[0].id)
    hw.forget(hw.lessons()[1].id)
    assert hw.import_(".cursor/rules").added == 0
    assert [lesson.status for lesson in hw.lessons()] == ["retired"]


@pytest.mark.parametrize(
    "filler",
    [
        "## Layout\n\n```\nsrc/\n├── api/\n└── web/\n```",
        "## Flow\n\n```mermaid\ngraph TD\n  A --> B\n```",
        "## Index\n\n- [Testing](testing.md)\n- [Releases](releases.md) — how we ship",
    ],
)
def test_tree_diagram_and_index_are_no_lessons(hw, filler):
    lessons = imported(hw, "guide.md", f"# Guide\n\n{filler}\n\n## Money\n\n- {GOOD}\n")
    assert [lesson.text for lesson in lessons] == [GOOD]


def test_import_line_is_followed_within_the_project(hw):
    Path("../outside.md").write_text(f"- {BAD}\n")
    Path("../other").mkdir()
    Path("../other/AGENTS.md").write_text(f"- {GOOD}\n\n@CLAUDE.md\n")

    lessons = imported(hw, "../other/CLAUDE.md", "@AGENTS.md\n@../outside.md\n")

    assert [(lesson.text, lesson.source) for lesson in lessons] == [(GOOD, "AGENTS.md")]


def test_bad_front_matter_path_is_named(hw):
    with pytest.raises(InputError, match=r"a\.md line"):
        imported(hw, "a.md", f"---\npaths: ['{'x' * 5000}']\n---\n- {GOOD}\n")


def test_json_array_is_read_like_json_lines(cli, hw):
    Path("reports.json").write_text(json.dumps([METER], indent=1))
    Path("messages.json").write_text(json.dumps([{"message": "Velmora?"}], indent=1))

    cli("learn", "reports.json")

    [found] = cli.lines("recall", "--each", "messages.json")
    assert "37.5" in found["card"]
