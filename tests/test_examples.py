import os
import subprocess
import sys

import pytest

from tests.support.episodes import ABOUT_METER, METER
from tests.support.outside import ROOT


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("examples/python_agents/*.py")), ids=lambda p: p.stem
)
def test_python_agent_is_corrected_and_gets_its_card(path, server, hw, store):
    server.says(METER["answer"])
    keys = dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY"), "dummy")
    urls = {"OPENAI_BASE_URL": f"{server.url}/v1", "ANTHROPIC_BASE_URL": server.url}
    lines = "\n".join([METER["task"], METER["feedback"], ABOUT_METER])
    environment = {**os.environ, **keys, **urls, "HARDWON_STORE": str(store)}

    subprocess.run([sys.executable, path], input=lines, text=True, env=environment, check=True)

    assert [episode.parts for episode in hw.episodes()] == [tuple(METER.values())]
    assert f"</hardwon-card>\n{ABOUT_METER}" in server.requests[-1].text
