"""A short hash for the hook, which has no time to import hashlib. It is no id of anything."""

import zlib


def checksum(*parts: str) -> int:
    return zlib.crc32("\0".join(parts).encode(errors="replace"))
