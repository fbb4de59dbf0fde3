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
