"""Keep the manual true: `python -m tests.support.docs` writes its references from the code."""

import ast
import inspect
import re
from itertools import pairwise
from typing import Literal, get_args, get_origin

import typer

from hardwon.cli.app import GROUPS, app
from hardwon.core.config import file
from hardwon.core.config.settings import Settings
from tests.support.outside import ROOT

COMMON = ("store", "model", "namespace", "as_json", "help")
GENERATED = r"(?s)(?<=<!-- generated -->\n).*?(?=<!-- end -->)"


def leaves(name, command):
    """Yield each command that has none under it, with its whole name."""
    own = getattr(command, "commands", {})
    yield from [] if own else [(name, command)]
    for word, inner in own.items():
        yield from leaves(f"{name} {word}".strip(), inner)


def commands():
    root = typer.main.get_command(app)
    for title, names in GROUPS.items():
        yield f"## {title}\n"
        for name, command in (leaf for top in names for leaf in leaves(top, root.commands[top])):
            told, _, example = inspect.cleandoc(command.help).partition("\n\nExample: ")
            yield f"### {name}\n\n```sh\n{example}\n```\n\n{told}\n"
            if own := [one for one in command.params if one.name not in COMMON]:
                yield "\n".join(map(_option, own)) + "\n"


def _option(one):
    is_argument = one.param_type_name == "argument"
    names = (
        (one.metavar or one.name.upper())
        if is_argument
        else ", ".join([*one.opts, *one.secondary_opts])
    )
    kind = one.type_descriptor.annotation
    choices = "|".join(get_args(kind)) if get_origin(kind) is Literal else ""
    value = "" if is_argument or one.is_flag else f" {choices or one.metavar or one.name.upper()}"
    default = (
        f" The default is {one.default}."
        if type(one.default) in (int, float, str) and one.default
        else ""
    )
    return f"- `{names}{value}` {one.help or ''}{default}".rstrip()


def settings():
    yield "| key | default | meaning |\n| --- | --- | --- |"
    classes = {
        x.name: x for x in ast.parse(inspect.getsource(file)).body if isinstance(x, ast.ClassDef)
    }
    for name in ("_File", "_Tuning"):
        for field, told in pairwise([*classes[name].body, None]):
            if isinstance(field, ast.AnnAssign):
                default = getattr(Settings, field.target.id, None)
                shown = f"{default:g}" if type(default) in (int, float) else ""
                yield f"| `{field.target.id}` | {shown} | {told.value.value} |"


def up_to_date(name):
    lines = {"commands": commands, "settings": settings}[name]()
    page = (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")
    return re.sub(GENERATED, lambda _: "\n".join(lines) + "\n", page)


if __name__ == "__main__":
    for name in ("commands", "settings"):
        (ROOT / f"docs/{name}.md").write_text(up_to_date(name), encoding="utf-8")
