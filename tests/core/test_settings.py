import shutil
import subprocess
from pathlib import Path

import pytest

from hardwon import Hardwon, InputError
from hardwon.core.config.settings import load_settings


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True).stdout


def user_config(text):
    path = Path.home() / ".config" / "hardwon" / "config.toml"
    path.parent.mkdir(parents=True)
    path.write_text(text)


def specs(role, **given):
    return [entry.spec for entry in load_settings(**given).chains[role]]


def lessons_recalled_in(folder, monkeypatch):
    monkeypatch.chdir(folder)
    with Hardwon() as hw:
        return len(hw.recall("Velmora?").matches)


def test_repository_is_one_namespace_wherever_it_is(tmp_path, monkeypatch):
    for name in ("one", "two"):
        git("init", name)
    monkeypatch.chdir("one")
    git("commit", "--allow-empty", "-m", "first")
    git("worktree", "add", "../tree")
    with Hardwon() as hw:
        hw.teach("Velmora reads high.")

    assert git("status", "--porcelain") == b""
    assert lessons_recalled_in(tmp_path / "tree", monkeypatch) == 1
    assert lessons_recalled_in(tmp_path / "two", monkeypatch) == 0
    assert lessons_recalled_in((tmp_path / "one").rename(tmp_path / "moved"), monkeypatch) == 1


def checkout(path, origin):
    git("init", path)
    git("-C", path, "remote", "add", "origin", origin)
    return path


@pytest.mark.parametrize(
    ("one", "other", "shared"),
    [
        ("/srv/My Repos/a.git", "/srv/My Repos/b.git", 0),
        ("/srv/c# work/a.git", "/srv/c# work/b.git", 0),
        ("git@host:t/x.git", "git@host:t/y.git", 0),
        ("/srv/My Repos/a.git", "/srv/My Repos/a", 1),
        ("ssh://git@host:22/t/x.git", "git@host:t/x.git", 1),
        ("https://me:hunter2@host/t/x", "ssh://git@host:2222/t/x.git", 1),
    ],
)
def test_clones_share_a_namespace_if_their_origin_is_one(tmp_path, monkeypatch, one, other, shared):
    monkeypatch.chdir(checkout(tmp_path / "one", one))
    with Hardwon() as hw:
        hw.teach("Velmora reads high.")
    monkeypatch.chdir(tmp_path)
    shutil.rmtree("one")

    assert lessons_recalled_in(checkout(tmp_path / "other", other), monkeypatch) == shared
    assert not any(b"hunter2" in p.read_bytes() for p in Path.home().rglob("*") if p.is_file())


def test_what_was_taught_before_there_was_an_origin_reaches_a_clone(tmp_path, monkeypatch):
    git("init", "one")
    monkeypatch.chdir("one")
    with Hardwon() as hw:
        hw.teach("Velmora reads high.")
    git("remote", "add", "origin", "git@host:t/x.git")

    assert lessons_recalled_in(checkout(tmp_path / "clone", "https://host/t/x"), monkeypatch) == 1
    assert lessons_recalled_in(tmp_path / "one", monkeypatch) == 1


def test_personal_lessons_reach_every_repository(tmp_path, monkeypatch):
    with Hardwon() as hw:
        assert hw.teach("Velmora reads high.").namespace == "personal"
    git("init", "one")
    assert lessons_recalled_in(tmp_path / "one", monkeypatch) == 1


def test_repositorys_file_names_nothing_until_it_is_trusted(cli, tmp_path):
    (tmp_path / "hardwon.toml").write_text("model = 'command:one'\ncard_matches = 2")
    assert (specs("judge"), load_settings().card_matches) == ([], 2)
    assert "hardwon trust" in cli("lessons", "list").stderr

    cli("trust")
    assert specs("judge") == ["command:one"]

    (tmp_path / "hardwon.toml").write_text("model = 'command:two'")
    assert specs("judge") == []


def test_order_of_sources(monkeypatch):
    user_config("model = 'a:default'\nmodels.judge = ['a:judge', 'a:spare']")
    assert specs("capture") == ["a:default"]
    assert specs("reflect") == specs("judge") == ["a:judge", "a:spare"]

    monkeypatch.setenv("HARDWON_MODEL", "b:all")
    monkeypatch.setenv("HARDWON_JUDGE_MODEL", "b:judge")
    assert (specs("capture"), specs("judge")) == (["b:all"], ["b:judge"])
    assert specs("judge", model="c:given") == ["c:given"]
    assert specs("judge", model="none") == []


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("modle = 'x'", "modle is not a setting"),
        ("card_chars = 'many'", "card_chars: .* valid integer"),
        ("\nstore = ", "line 2|end of document"),
        ("header_patterns = ['(']", "header_patterns"),
    ],
)
def test_bad_setting_is_named(text, error):
    user_config(text)
    with pytest.raises(InputError, match=f"config.toml: .*({error})"):
        Hardwon()
