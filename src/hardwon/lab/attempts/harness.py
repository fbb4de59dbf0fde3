"""Fingerprint what a worker is given, and find the lessons that its files carry."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from hardwon.hosts.instructions import synced_ids_in

_INPUTS = {
    "AGENTS.md": ("AGENTS.md", "AGENTS.override.md"),
    "CLAUDE.md": ("CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules/**/*"),
    "GEMINI.md": ("GEMINI.md",),
    "skills": (".claude/skills/**/*", ".agents/skills/**/*"),
    "agent settings": (".claude/settings.json", ".codex/config.toml", ".gemini/settings.json"),
    "tools": (".mcp.json",),
}


def file_fingerprints(root: Path, folder: Path) -> dict[str, str]:
    """Hash each kind of harness file. A kind that is absent gets the hash of nothing."""
    hashes = {name: hashlib.sha256() for name in _INPUTS}
    for name, path in _files(root, folder):
        hashes[name].update(
            path.relative_to(root).as_posix().encode(errors="replace") + path.read_bytes()
        )
    return {name: hash.hexdigest() for name, hash in hashes.items()}


def synced_lessons(root: Path, folder: Path) -> list[str]:
    texts = (
        p.read_bytes().decode(errors="ignore") for _, p in _files(root, folder) if p.suffix == ".md"
    )
    return [id for text in texts for id in synced_ids_in(text)]


def _files(root: Path, folder: Path) -> Iterator[tuple[str, Path]]:
    """Yield the harness files that an agent reads: in its own folder, and in each above it."""
    for within in (f for f in (folder, *folder.parents) if f.is_relative_to(root)):
        for name, patterns in _INPUTS.items():
            paths = sorted(path for pattern in patterns for path in within.glob(pattern))
            yield from ((name, path) for path in paths if path.is_file())
