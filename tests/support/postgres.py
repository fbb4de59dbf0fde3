"""A real PostgreSQL server of our own, on loopback, in a scratch folder."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg

from tests.support.outside import free_port, wait_until

# PostgreSQL refuses to run as root.
AS = {"user": 65534, "group": 65534} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}


class Cluster:
    def __init__(self, programs, *settings):
        self.programs, self.settings, self.port = Path(programs), settings, free_port()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="hardwon-postgres-"))
        if AS:
            os.chown(self.folder, AS["user"], AS["group"])
        options = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        # A locale whose order is not the bytes', as most real servers have.
        options += ["--locale-provider=icu", "--icu-locale=en-US"]
        command = [self.programs / "initdb", "-D", self.folder, *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd="/", **AS)
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        settings = (f"port={self.port}", "listen_addresses=127.0.0.1", "unix_socket_directories=")
        options = [f"--{setting}" for setting in (*settings, *self.settings)]
        command = [self.programs / "postgres", "-D", self.folder, *options]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd="/", **AS)
        wait_until(self._answers)

    def crash(self):
        """With no checkpoint and no goodbye, so that the next start recovers from the log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"test_{secrets.token_hex(6)}"
        sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def _answers(self):
        with suppress(psycopg.OperationalError):
            return sql(self.url(), "SELECT 1")
        return False


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def restore(url, dump, programs):
    psql = [Path(programs, "psql"), "-X", "-v", "ON_ERROR_STOP=1", "-f", dump, url]
    subprocess.run(psql, check=True, stdout=subprocess.DEVNULL)
