"""The public surface, as lines that must never go away. Something new is only more lines.

What a call needs is listed on one line, so that a new requirement changes that line.
"""

import dataclasses
import inspect
import re
import tempfile

import typer

import hardwon
from hardwon.cli.app import app
from hardwon.core.config.settings import load_settings
from hardwon.server.app import make_app
from hardwon.server.policy import Policy
from hardwon.store.workspace import Workspace


def _callable(name, function):
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    yield f"{name} needs ({', '.join(p.name for p in given if p.default is p.empty)})"
    for at, parameter in enumerate(given):
        place = "by name" if parameter.kind is parameter.KEYWORD_ONLY else f"at {at}"
        default = parameter.default
        is_plain = default is None or type(default) in (bool, int, str)
        yield f"{name} takes {parameter.name} {place}" + f", default {default!r}" * is_plain


def _python():
    for name in hardwon.__all__:
        kind = getattr(hardwon, name)
        yield from (f"python {name} is a {base.__name__}" for base in kind.__mro__[1:])
        if dataclasses.is_dataclass(kind) or kind is hardwon.Hardwon:
            yield from _callable(f"python {name}", kind)
        for member, value in vars(kind).items():
            if member.startswith("_"):
                continue
            if inspect.iscoroutinefunction(value) or isinstance(value, property):
                yield f"python {name} has {member}"
            elif inspect.isfunction(value):
                yield from _callable(f"python {name}.{member}", value)


def _commands(name, command):
    needed = (p.name for p in command.params if p.required)
    yield f"{name} needs ({', '.join(needed)})"
    for parameter in command.params:
        for flag in (*parameter.opts, *parameter.secondary_opts):
            yield f"{name} takes {flag}"
            yield from (f"{name} takes {flag} {c}" for c in parameter.type_descriptor.choices or ())
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", inner)


def _routes():
    with tempfile.TemporaryDirectory() as store:
        home = Workspace.open(load_settings(store))
        document = make_app(home, Policy("127.0.0.1", (), 1)).openapi()
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            name, given = f"route {method.upper()} {path}", route.get("parameters", ())
            yield f"{name} needs ({', '.join(p['name'] for p in given if p['required'])})"
            yield from (f"{name} takes {parameter['name']}" for parameter in given)
            for key, part in (
                ("body", route.get("requestBody")),
                ("gives", route["responses"]["200"]),
            ):
                yield from (
                    f"{name} {key} {shape}" for shape in re.findall(r"schemas/(\w+)", str(part))
                )
    for name, schema in document["components"]["schemas"].items():
        yield from (f"json {name} has {field}" for field in schema.get("properties", ()))
        if name.endswith("Request"):
            yield f"json {name} needs ({', '.join(schema.get('required', ()))})"


def surface():
    return sorted({*_python(), *_commands("command", typer.main.get_command(app)), *_routes()})


if __name__ == "__main__":
    print(*surface(), sep="\n")
