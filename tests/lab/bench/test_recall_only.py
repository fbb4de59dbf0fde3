from pathlib import Path

from tests.support.suites import write_suite


def test_rates_tell_the_memories_apart(cli):
    report = cli.json("bench", write_suite(), "--recall-only", "--memory", "hardwon,paste,none")

    rates, counts = report["recall"], report["recall_counts"]
    assert [rates[name] for name in ("hit", "hit_named", "hit_B2", "leads_in_crowd")] == [1] * 4
    assert [rates[name] for name in ("any_card", "placebo_card", "wrong_system")] == [0] * 3
    assert (rates["foil_matched"], rates["foil_applied"], rates["apply_named"]) == (1, 0, 0)
    assert rates["hit_structural"] is None
    assert counts["paste"]["false_card"] == [1, 1]
    assert counts["paste"]["placebo_card"] == counts["paste"]["wrong_system"] == [6, 6]
    assert counts["paste"]["foil_applied"] == [3, 3]
    assert counts["none"]["hit"] == counts["none"]["leads_in_crowd"] == [0, 6]
    assert "Write a haiku." in report["recall_misses"]["paste"]["any_card"]


def test_first_sentence_of_each_cluster_is_stored_and_the_others_looked_up(cli):
    Path("clusters.tsv").write_text(
        "cluster\tsentence\n"
        "0\tThe early bird catches the worm.\n0\tBirds that rise early get the worms.\n"
        "1\tToo many cooks spoil the broth.\n1\tA bird sang early.\n"
    )
    report = cli.json("bench", "clusters.tsv", "--recall-only", "--memory", "nearest,hardwon")
    assert [counts["top_1"] for counts in report["recall_counts"].values()] == [[1, 2], [1, 2]]

    Path("clusters.tsv").write_text("cluster\tsentence\n0\tOne.\n0\n")
    assert "line 3" in cli("bench", "clusters.tsv", "--recall-only", code=1).stderr
