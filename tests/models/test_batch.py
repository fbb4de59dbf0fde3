import json

import pytest

from tests.support.batch import answer_batch, requests_in
from tests.support.episodes import BUILD, DESCRIPTION, METER


def test_batch_waits_then_goes_on(cli, hw, tmp_path):
    hw.learn(**METER)
    hw.learn(**BUILD)
    for _ in range(2):
        cli("enrich", "--model", "batch:b", code=75)

    requests = requests_in(tmp_path / "b")
    assert [(r["method"], r["url"]) for r in requests] == [("POST", "/v1/chat/completions")] * 2

    answer_batch(tmp_path / "b", lambda _: DESCRIPTION)
    assert cli.json("enrich", "--model", "batch:b") == {"enriched": 2, "failed": {}}


def test_bad_results_file_is_named_by_line(cli, hw, tmp_path):
    hw.learn(**METER)
    (tmp_path / "results.jsonl").write_text('\n{"id": 1}\n')
    assert "results.jsonl line 2: no custom_id" in cli("enrich", "--model=batch:.", code=1).stderr


def test_model_can_be_named(cli, hw, tmp_path):
    hw.learn(**METER)
    cli("enrich", "--model", "batch:b#gpt-5-mini", code=75)
    assert requests_in(tmp_path / "b")[0]["body"]["model"] == "gpt-5-mini"


@pytest.mark.parametrize(("lines", "padding"), [(50_000, 0), (200, 999_960)])
def test_request_that_a_file_has_no_room_for_goes_in_the_next(cli, hw, tmp_path, lines, padding):
    hw.learn(**METER)
    with (full := tmp_path / "requests.jsonl").open("w") as file:
        file.writelines(f'{{"custom_id": "{n}"{" " * padding}}}\n' for n in range(lines))
        file.writelines([" " * (200_000_000 - 100 - file.tell()), "\n"] if padding else [])
    size = full.stat().st_size

    assert "numbered after it" in cli("enrich", "--model", "batch:.", code=75).stderr

    assert full.stat().st_size == size and "Velmora" in (tmp_path / "requests-2.jsonl").read_text()
    full.unlink()


def test_error_of_a_refused_request_is_shown(cli, hw, tmp_path):
    hw.learn(**METER)
    cli("enrich", "--model", "batch:.", code=75)
    response = {"status_code": 400, "body": {"error": {"message": "no such model"}}}
    result = {"custom_id": requests_in(tmp_path)[0]["custom_id"], "response": response}
    (tmp_path / "results.jsonl").write_text(json.dumps(result))
    assert "HTTP 400: no such model" in cli("enrich", "--model", "batch:.", code=1).stderr
