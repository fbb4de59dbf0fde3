"""All that is at rest, in a store and in the home folder, in lower case."""

import subprocess
from pathlib import Path

from tests.support.episodes import bytes_in
from tests.support.outside import tool


def at_rest(address, folder):
    """`folder` is that of a SQLite store, or of the server that `address` is."""
    data = bytes_in(Path.home()) + bytes_in(folder)
    if str(address).startswith("postgresql"):
        data += subprocess.check_output([tool("postgres/bin/pg_dump"), address]).lower()
    return data
