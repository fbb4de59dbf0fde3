"""How lessons are marked in an agent's own files, so that they can be taken out again."""

import re
from pathlib import Path

BEGIN, END = "<!-- hardwon:begin -->", "<!-- hardwon:end -->"
SKILL_PREFIX = "hardwon-"

_BLOCK = re.compile(f"{BEGIN}.*?(?:{END}\\r?\\n?|\\Z)".encode(), re.DOTALL)


def without_block(data: bytes) -> bytes:
    return _BLOCK.sub(b"", data)


def is_synced_skill(folder: Path) -> bool:
    return folder.name.startswith(SKILL_PREFIX) and (folder / "SKILL.md").exists()
