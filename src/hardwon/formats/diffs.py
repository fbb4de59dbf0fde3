"""Find the tests among the files that a diff changes."""

import re

_HEADER = re.compile(
    r'^(?:diff --git "?a/(.+?)"? "?b/(.+?)"?'
    r'|--- "?(?:a/)?([^\t\n"]+).*\n\+\+\+ "?(?:b/)?([^\t\n"]+).*)$',
    re.MULTILINE,
)
_TEST = re.compile(
    r"(?:^|/)(?:tests?|specs?|__tests__|__snapshots__|testdata|e2e)/"
    r"|(?:^|/)(?:tests?[_.-][^/]*|conftest\.py|pytest\.ini|tox\.ini|(?:jest|vitest)\.config\.\w+)$"
    r"|(?:[_.-](?:tests?|spec)|[a-z]Tests?)\.\w+$"
)


def changed_tests(diff: str, verify: str | None) -> tuple[str, ...]:
    """By the usual names, and any script that the verify command starts."""
    paths = dict.fromkeys(path for found in _HEADER.findall(diff) for path in found if path)
    started = re.findall(
        r"(?:^|[;&|]\s*)(?:(?:\S*/)?(?:\w*sh|python[\d.]*|node) )?(?:\./)?(\S+)", verify or ""
    )
    return tuple(path for path in paths if _TEST.search(path) or path in started)
