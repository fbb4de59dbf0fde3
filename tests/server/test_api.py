import asyncio
import json
import re

import httpx
import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from hardwon import Hardwon
from tests.support.episodes import ABOUT_METER, BUILD, DESCRIPTION, METER, bytes_in, judgement
from tests.support.outside import free_port, wait_until
from tests.support.runs import write_run
from tests.support.serving import serving


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def test_routes_give_the_command_lines_json(http, cli):
    episode = http.post("/v1/learn", json=METER).json()["episode"]
    found = http.post("/v1/recall", json={"message": ABOUT_METER}).json()

    assert http.get("/v1/episodes").json() == [episode] == cli.json("episodes", "list")
    assert {**found, "lookup_id": ""} == {**cli.json("recall", ABOUT_METER), "lookup_id": ""}
    assert http.get(f"/v1/ledger/{found['lookup_id']}").json()["shown"] == [episode["id"]]


def test_lists_are_searched_filtered_and_paged(http, hw):
    texts = ["Use 100% of the CPU.", 'Say "Größe" first.', "Use tabs_only.", "Use the text mode."]
    ids = [hw.teach(text).id for text in texts]
    hw.retire(ids[2])

    def listed(**query):
        return [ids.index(x["id"]) for x in http.get("/v1/lessons", params=query).json()]

    assert [listed(search=s) for s in ("%", "_", '"GRÖ', "text", "cpu USE")] == [
        [0],
        [2],
        [1],
        [3],
        [0],
    ]
    assert listed(search="use", status="active") == [3, 0]
    assert listed(limit=2, before=ids[3]) == [2, 1]
    assert listed(author="ana") == []


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"json": {}}, 422, "body.message: Field required"),
        ({"json": {"message": "a", "mesage": "b"}}, 422, "body.mesage"),
        ({"json": {"message": "x" * (2**20 + 1)}}, 400, "1 MB"),
        ({"json": {"message": "a", "namespace": " "}}, 400, "can't be a namespace"),
        ({"json": {"message": "x" * 9 * 2**20}}, 413, "8 MB"),
        ({"content": iter([b"x" * 2**20] * 9)}, 413, "8 MB"),
        ({"content": b"{"}, 400, "not valid JSON"),
        ({"content": b"[" * 5000}, 400, "100 deep"),
        ({"content": b"{}", "headers": {"Content-Type": "text/plain"}}, 415, "Send JSON"),
        ({"json": {"message": "a"}, "headers": {"Host": "evil.example"}}, 403, "name"),
        ({"json": {"message": "a"}, "headers": {"Host": "127.0.0.1.example"}}, 403, "name"),
        ({"json": {"message": "a"}, "headers": {"Origin": "http://evil.example"}}, 403, "site"),
        ({"json": {"message": "a"}, "headers": {"Origin": "http://127.0.0.1:1"}}, 403, "site"),
        ({"json": {"message": "a"}, "headers": {"Origin": "null"}}, 403, "site"),
        ({"json": {"message": "a"}, "headers": {"Sec-Fetch-Site": "same-site"}}, 403, "site"),
    ],
)
def test_bad_request_is_refused_with_its_cause(http, hw, request_, status, cause):
    http.headers["Content-Type"] = "application/json"
    refused = http.post("/v1/recall", **request_)
    assert (refused.status_code, cause in refused.json()["error"]) == (status, True)
    assert list(hw.log()) == []


def test_rate_is_bounded_for_each_token(store, issue):
    tokens = [bearer(issue(name)) for name in ("ana", "ben")]
    with serving(store, rate=0.01) as url:
        answers = [httpx.get(f"{url}/v1/mode", headers=t) for t in (tokens[0], *tokens)]
    assert [answer.status_code for answer in answers] == [200, 429, 200]
    assert int(answers[1].headers["Retry-After"]) > 0


def test_token_is_hashed_and_needed_and_can_be_revoked(http, issue, cli, store):
    assert http.get("/v1/lessons").status_code == 200
    secret = issue("ana")
    assert secret.lower().encode() not in bytes_in(store)
    assert http.get("/v1/status", headers=bearer(secret)).json()["author"] == "ana"

    cli("tokens", "revoke", cli.json("tokens", "list")[0]["id"])

    for path in ("/v1/lessons", "/metrics", "/mcp", "/"):
        for headers in ({}, bearer(secret), bearer("wrong")):
            assert http.get(path, headers=headers).status_code == 401
    assert http.get("/health").json() == {"status": "ok"}


def every_route(http, id):
    """A valid request for each route of the API, so that a new one can't go untested."""
    document = http.get("/openapi.json").json()
    run = {"id": "r", "source": "folder", "steps": []}
    proof = dict.fromkeys(("attempts", "seconds", "cost", "card_tokens"), 0)
    proof |= {"lesson": id, "run": "r", "origin": None, "new": None, "finding": ""}
    given = {
        "outcome": "worked",
        "lookup_id": id,
        "failed": {"worker": "w"},
        "proof": {**proof, "status": "active"},
        **{name: [] for name in ("runs", "outcomes", "lessons", "lines", "changes", "entries")},
        **{name: [] for name in ("firings", "rows", "messages", "rules", "files", "found")},
        "prompts": {},
        "baselines": {},
        "attempt": {"worker": "w"},
        "ids": [id],
        "others": [id],
        "guard": {"triggers": []},
        "fix": {"mistake": {"kind": "command", "pattern": "velmora"}, "cause": "usage"},
    }
    for path, methods in document["paths"].items():
        for method, route in methods.items() if path.startswith("/v1") else ():
            name = re.search(r"(\w+Request)|$", json.dumps(route))[1]
            needed = document["components"]["schemas"].get(name, {}).get("required", ())
            body = {key: given.get(key, "velmora") for key in needed}
            body |= {"run": run} if method == "put" else {}
            url = path.format(id=id, author="ana")
            yield route["x-access"], {"method": method, "url": url, "json": body if name else None}


def test_no_route_crosses_namespaces_and_a_reader_writes_nothing(http, issue, store):
    with Hardwon(store, namespace="theirs", author="ana") as theirs:
        theirs.learn(**METER, conversation="velmora")
        id = theirs.teach("Velmora reads 37.5 high.", pin=True).id
        theirs.recall(ABOUT_METER, conversation="velmora")
        before = list(theirs.export(namespace="theirs"))
        write_run(store / "runs" / "run-37.5")
        writer, reader = bearer(issue("ben")), bearer(issue("cy", "theirs", "read"))
        routes = list(every_route(http, id))
        assert len(routes) > 30

        for access, request in routes:
            named = http.request(**request, params={"namespace": "theirs"}, headers=writer)
            own = http.request(**request, headers=writer)
            assert (named.status_code, own.status_code < 500) == (403, True), request
            assert "37.5" not in own.text
            if access == "write":
                assert http.request(**request, headers=reader).status_code == 403, request

        in_body = {"message": "a", "namespace": "theirs"}
        assert http.post("/v1/recall", json=in_body, headers=writer).status_code == 403
        assert list(theirs.export(namespace="theirs")) == before
        assert (
            "theirs"
            not in http.get("/metrics", headers=writer).text + http.get("/", headers=writer).text
        )


def test_token_holder_cannot_write_as_another_or_set_the_switches(
    url, http, issue, hw, monkeypatch
):
    with Hardwon("elsewhere", author="ana") as elsewhere:
        elsewhere.teach("Use tabs.")
        elsewhere.export_folder("team")
    monkeypatch.setenv("HARDWON_TOKEN", secret := issue("ben"))
    with Hardwon(url, author="ana") as client:
        client.import_("team")
        client.learn(**BUILD)

    assert hw.authors(namespace="team") == {"ben": 2}
    assert http.patch("/v1/mode", json={"recall": "off"}, headers=bearer(secret)).is_client_error
    assert hw.mode().recall == "on"


def test_personal_namespace_is_not_searched_for_a_client():
    with Hardwon() as personal, serving(None) as url, Hardwon(url, namespace="team") as client:
        personal.learn(**METER)
        assert client.recall(ABOUT_METER).card is None


def test_real_mcp_client_over_http(url, issue, hw):
    async def talk(secret, *calls):
        async with (
            httpx2.AsyncClient(headers=bearer(secret)) as http,
            Client(streamable_http_client(f"{url}/mcp", http_client=http)) as client,
        ):
            return [await client.call_tool(*call) for call in calls]

    calls = (("learn", {**METER, "outcome": "corrected"}), ("recall", {"message": ABOUT_METER}))
    learned, found = asyncio.run(talk(issue("ana"), *calls))
    refused, nothing = asyncio.run(talk(issue("ben", "other", "read"), *calls))

    assert learned.structured_content["author"] == "agent:ana"
    assert "37.5" in found.structured_content["card"]
    assert "only read" in refused.content[0].text and nothing.structured_content["card"] is None


def test_health_and_metrics(http):
    http.get("/v1/experiences/abc")
    counted = 'hardwon_requests_total{method="GET",route="/v1/experiences/{id}",status="404"} 1.0'
    assert counted in http.get("/metrics").text
    with serving(f"postgresql://me:hunter2@127.0.0.1:{free_port()}/db") as url:
        down = httpx.get(f"{url}/health")
    assert (down.status_code, "127.0.0.1" in down.text) == (503, False)


def test_server_does_the_queued_work_with_its_own_model(postgres, server):
    server.says({**DESCRIPTION, **judgement(), "outcome": "corrected"})
    with serving(postgres, "openai-compatible:m") as url, Hardwon(url) as hw:
        for route, text in zip(("prompt", "answer", "prompt"), METER.values(), strict=True):
            said = {"conversation": "c", "answer" if route == "answer" else "message": text}
            httpx.post(f"{url}/v1/conversation/{route}", json=said, timeout=60).raise_for_status()
        wait_until(lambda: hw.episodes()[0].structure)
