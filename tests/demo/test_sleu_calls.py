import json

import pytest

from demo.sleu_tab.comparison import list_ngrams, score_layout
from demo.sleu_tab.sources import built_in, built_in_for, read_prediction, read_references
from demo.sleu_tab.typical import typical_scores
from seqsg2sl_core import InputError
from seqsg2sl_core.paths import RESULTS

CUP = {
    "objects": ["cup", "table"], "relationships": [[0, "on", 1]],
    "width": 40, "height": 40, "boxes": [[20, 10, 4, 4], [10, 14, 20, 12]],
}  # fmt: skip
REVERSED = CUP | {"objects": ["table", "cup"], "relationships": [[1, "on", 0]], "boxes": CUP["boxes"][::-1]}
OTHER = CUP | {"relationships": [[0, "under", 1]]}


def test_a_reference_that_does_not_fit_is_left_out_with_its_reason():
    answer = score_layout(CUP, [OTHER, {"objects": 3}, REVERSED])
    assert ["problem" in each for each in answer["references"]] == [True, True, False]
    assert (answer["score"]["value"], answer["score"]["best"]) == (1, 2) and "refs:1" in answer["score"]["signature"]
    ours, theirs = (
        {box["label"]: box["colour"] for box in each["picture"]["boxes"]} for each in (answer, answer["references"][2])
    )
    assert ours == theirs


def test_a_zero_is_explained_by_the_reference_that_comes_nearest():
    references = [CUP | {"boxes": [CUP["boxes"][0], [10, 14, w, 12]]} for w in (2, 8, 4)]
    score = score_layout(CUP, references)["score"]
    assert score["best"] == 1 and "0.40 or less" in score["whyZero"]
    assert max(iou for iou, value in score["curve"] if value) == 0.4


def test_ngram_pages_stay_in_range():
    page = list_ngrams(CUP, REVERSED, n=3, page=99)
    assert (page["n"], page["page"], page["pages"], len(page["rows"])) == (1, 0, 1, 1)
    assert list_ngrams(CUP, REVERSED, matched=False, page=-1)["rows"] == []


def test_each_gallery_example_finds_its_reference():
    for card in built_in():
        (found,) = built_in_for(card["scene"])
        assert score_layout(card["scene"], [found["scene"]])["score"]["value"] == 1


def test_a_file_of_many_gives_the_references_of_this_graph(file_of):
    assert [each["title"] for each in read_references(file_of([OTHER, REVERSED, CUP]), CUP)] == [
        "mine.json: scene 2",
        "mine.json: scene 3",
    ]
    assert read_prediction(file_of([CUP, OTHER])) == {"title": "mine.json", "scene": CUP, "more": True}
    with pytest.raises(InputError, match="0 of its 2 scenes"):
        read_references(file_of([OTHER, OTHER]), CUP)


def test_typical_scores_come_from_the_results():
    test, typical = json.loads(RESULTS.read_text())["splits"]["test"], typical_scores()
    (row,) = (row for row in typical["rows"] if row["name"] == "gcn")
    assert row["means"] == [test["systems"]["gcn"][f"SLEU {iou}"]["mean"] for iou in (0.25, 0.5, 0.75)]
    assert f"{test['count']:,}" in typical["caption"]
