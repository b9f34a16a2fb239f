import json
import subprocess
import sys
from pathlib import Path

import pytest

CUP = {
    "objects": ["cup", "table"], "relationships": [[0, "on", 1]],
    "width": 40, "height": 40, "boxes": [[20, 10, 4, 4], [10, 14, 20, 12]],
}  # fmt: skip
FAR = CUP | {"boxes": [[20, 10, 4, 4], [0, 30, 8, 8]]}
GRAPH = {key: CUP[key] for key in ("objects", "relationships")}
WORDS = "c_cup xp_20 yp_10 w_4 h_4 c_table ixn_10 iyp_4 w_20 h_12"
CORNERS = CUP | {"boxes": [[20, 10, 24, 14], [10, 14, 30, 26]]}


@pytest.fixture
def run(command):
    """Run `score`; each list among the arguments becomes a file: a.jsonl, b.jsonl and so on."""

    def run_(*arguments, **options):
        names, words = iter("abcd"), []
        for argument in arguments:
            words.append(f"{next(names)}.jsonl" if isinstance(argument, list) else argument)
            if isinstance(argument, list):
                Path(words[-1]).write_text("\n".join(map(json.dumps, argument)))
        return command("score", *words, **options)

    return run_


@pytest.fixture
def scores(run):
    def scores_(*arguments, **options):
        code, out, err = run(*arguments, "--json", **options)
        assert code == 0, err
        return json.loads(out)["results"][0]["scores"], err

    return scores_


def test_json_has_the_promised_shape(run):
    code, out, err = run([CUP, FAR], [CUP, CUP], "--iou", "0.5", "--iou", "0", "--json")
    assert (code, err) == (0, "")
    assert json.loads(out) == {
        "signature": "sleu|iou:0.5,0|refs:1|order:3|shift:centres|boot:1000|version:1",
        "count": 2,
        "results": [
            {"iou": 0.5, "mean": 0.5, "interval": [0, 1], "scores": [1, 0]},
            {"iou": 0, "mean": 1, "interval": [1, 1], "scores": [1, 1]},
        ],
    }


def test_pairs_by_id_where_all_have_one_and_else_by_position(scores):
    predicted = [CUP | {"id": 7}, FAR | {"id": "b"}]
    assert scores(predicted, [FAR | {"id": "b"}, CUP | {"id": "7"}]) == ([1, 1], "")
    assert scores(predicted, [FAR | {"id": "b"}, CUP]) == ([0, 0], "")


def test_each_reference_file_adds_a_reference(scores):
    assert scores([CUP, FAR], [CUP, CUP], [FAR, FAR])[0] == [1, 1]


def test_failed_outputs_score_zero_and_are_reported(scores):
    predicted = [
        GRAPH | {"bacs": WORDS},
        {"error": "unknown word"},
        GRAPH | {"bacs": "c_cup xp_1 xp_2"},
        CUP | {"boxes": [CUP["boxes"][0], None]},
        CUP | {"boxes": [CUP["boxes"][0], [10, 14, 0, 12]]},
        CUP | {"objects": ["cup", "table", "sun"], "boxes": [*CUP["boxes"], None]},
    ]
    found, err = scores(predicted, [CUP] * 6, "--iou", "0")
    assert found == [1, 0, 0, 0, 0, 1]
    assert "3 outputs did not align" in err and "the first is scene 2" in err and "1 predicted box had no area" in err
    assert scores([{"id": 2, "error": "no"}, CUP | {"id": 1}], [CUP | {"id": 1}, CUP | {"id": 2}])[0] == [0, 1]


def test_box_formats(scores):
    centred = CUP | {"boxes": [[22, 12, 4, 4], [20, 20, 20, 12]]}
    assert scores([CORNERS], [CUP], "--box-format", "xyxy", "--iou", "1") == ([1], "")
    assert scores([centred], [CORNERS], "--box-format", "cxcywh", "--reference-box-format", "xyxy")[0] == [1]
    assert "would fit as xyxy" in scores([CORNERS], [CUP])[1]


def test_against_gives_the_paired_test(run):
    scenes = [CUP | {"id": id} for id in range(12)]
    other = [(FAR if id < 9 else CUP) | {"id": id} for id in reversed(range(12))]
    (result,) = json.loads(run(scenes, scenes, "--against", other, "--json")[1])["results"]
    assert result["against"]["scores"] == [0] * 9 + [1] * 3
    assert result["paired_test"]["difference"] == 0.75
    assert result["paired_test"]["p_value"] == pytest.approx(2 / 2**9, abs=0.003)
    header, row, count, _ = run(scenes, scenes, "--against", other)[1].splitlines()
    assert header.split()[-4:] == ["difference", "95%", "interval", "p"] and count == "scenes: 12"
    assert row.split()[:7] == ["0.5", "1.0000", "1.0000", "to", "1.0000", "0.2500", "+0.7500"]


def test_reads_standard_input_and_gqa_references(scores):
    cup = {"name": "cup", "x": 20, "y": 10, "w": 4, "h": 4, "relations": [{"name": "on", "object": "1"}]}
    table = {"name": "table", "x": 10, "y": 14, "w": 20, "h": 12, "relations": []}
    Path("gqa.json").write_text(json.dumps({"7": {"width": 40, "height": 40, "objects": {"1": table, "2": cup}}}))
    assert scores("-", "gqa.json", "--from", "gqa", stdin=[CUP | {"id": 7}])[0] == [1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([CUP, CUP], [CUP]), "a.jsonl has 2 scenes and b.jsonl has 1"),
        (([CUP], [CUP], "--against", [CUP, CUP]), "a.jsonl has 1 scene and c.jsonl has 2"),
        (([CUP | {"id": 1}], [CUP | {"id": 1}, CUP | {"id": 2}]), "b.jsonl: scene 2 (id 2): a.jsonl has no scene for"),
        (([CUP | {"id": 1}] * 2, [CUP] * 2), "a.jsonl: scene 2 (id 1): scene 1 has the same id"),
        (([CUP], [CUP | {"boxes": [[0, 0, 1, 1], [0, 0, 1, 0]]}]), "b.jsonl: scene 1: the reference's box 2 (table)"),
        (([CUP], [{"error": "no"}]), "b.jsonl: scene 1: a reference needs boxes"),
        (([GRAPH], [CUP]), "a.jsonl: scene 1: the scene has no boxes"),
        (([CUP | {"relationships": []}],) * 2, "b.jsonl: scene 1: SLEU compares relationships"),
        (([CUP], [CUP], [CUP | {"relationships": [[0, "by", 1]]}]), "scene 1: reference 2: the graphs differ"),
        (([CUP, CUP | {"boxes": "x"}], [CUP, CUP]), "a.jsonl: scene 2"),
        (([CUP], [CUP], "--iou", "50"), "from 0 to 1"),
        (([CORNERS], [CUP], "--box-format", "xyxy", "--against", [CUP | {"bacs": WORDS}]), "--against-box-format"),
        (([CUP], "missing.json"), "missing.json"),
        (("-", "-"), "only once"),
    ],
)
def test_bad_input_exits_2_with_the_place_and_the_cause(run, arguments, message):
    code, out, err = run(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_needs_no_torch(tmp_path):
    (path := tmp_path / "cup.json").write_text(json.dumps(CUP))
    code = "import sys; sys.modules['torch'] = None; from seqsg2sl_core.cli import main; main()"
    out = subprocess.check_output([sys.executable, "-c", code, "score", path, path], cwd=Path(__file__).parents[2])
    assert b"1.0000" in out
