import signal
import socket
import subprocess

import pytest

from hardwon import Hardwon
from hardwon.server.policy import Policy
from tests.support.episodes import ABOUT_METER, METER
from tests.support.serving import serve_command


@pytest.mark.parametrize("flags", [("--host", "0.0.0.0"), ("--allow-host", "memory.example")])
def test_other_machines_need_tokens(cli, flags):
    assert "hardwon tokens create" in cli("serve", *flags, code=1).stderr


def test_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in cli("serve", "--port", taken.getsockname()[1], code=1).stderr


def test_exposed_server_answers_to_addresses_and_given_names_alone():
    policy = Policy("0.0.0.0", ("memory.example",), 1)
    assert all(map(policy.answers_to, ["192.0.2.7:8600", "[2001:db8::1]", "Memory.example:443"]))
    assert not any(map(policy.answers_to, ["evil.example", "", "[", "a@localhost", "localhost/x"]))


def test_command_serves_https_and_stops_when_told(store, issue, monkeypatch):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
    subprocess.run([*make.split(), "-addext", "subjectAltName=IP:127.0.0.1"], check=True)
    monkeypatch.setenv("HARDWON_TOKEN", issue("ana"))
    with serve_command(store, "--tls-cert", "cert.pem", "--tls-key", "key.pem") as process:
        assert "certificate verify failed" in Hardwon(process.url).recall(ABOUT_METER).degraded
        monkeypatch.setenv("SSL_CERT_FILE", "cert.pem")
        assert Hardwon(process.url).learn(**METER).episode.namespace == "team"
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
