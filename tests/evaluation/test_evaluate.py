import json
from pathlib import Path

import pytest

from seqsg2sl_core import Layout, Scene, parse_graph
from seqsg2sl_core.data.own_scenes import prepare_scenes
from seqsg2sl_core.evaluation.measures import measure
from seqsg2sl_core.evaluation.paper_tables import report
from seqsg2sl_core.formats import write_scenes
from seqsg2sl_core.models import available_models
from seqsg2sl_core.paths import RESULTS

GRAPH = parse_graph("man, riding, horse")
REFERENCE = Layout(GRAPH, 100, 100, [(40, 10, 20, 40), (20, 40, 60, 50)])


@pytest.fixture(scope="module")
def riders(tmp_path_factory):
    folder = tmp_path_factory.mktemp("riders")
    write_scenes([Scene.of(REFERENCE)] * 20, folder / "scenes.jsonl")
    return prepare_scenes({"train": [folder / "scenes.jsonl"]}, folder).folder


def test_measures_of_a_shifted_a_broken_and_an_unaligned_output():
    shifted = Layout(GRAPH, 200, 100, [(100, 10, 40, 40), (60, 40, 120, 50)])
    adrift = Layout(GRAPH, 100, 100, [(0, 0, 5, 5), (20, 40, 60, 50)])
    measures = measure([shifted, adrift, None], [REFERENCE] * 3)
    assert measures["SLEU 0.75"] == (1, 0, 0)
    assert measures["mean IoU"] == pytest.approx([(1 / 3 + 5 / 7) / 2, 0.5, 0])
    assert (measures["recall 0.3"], measures["recall 0.5"]) == ([1, 0.5, 0], [0.5, 0.5, 0])
    assert (measures["rules kept"], measures["aligned"]) == ([1, 0, 0], [1, 1, 0])


def test_evaluate_agrees_with_export_translate_and_score(riders, tmp_path, command):
    summary = json.loads(command("evaluate", "mason:loose", "median", "--data", riders, "--json").out)
    command("data", "export", "--data", riders, "-o", tmp_path)
    command("translate", tmp_path / "test.graphs.jsonl", "--loose", "-o", tmp_path / "ours.jsonl")
    scored = command("score", tmp_path / "ours.jsonl", tmp_path / "test.references.jsonl", "--iou", 0.25, "--json")
    mean = json.loads(scored.out)["results"][0]["mean"]
    assert summary["systems"]["mason:loose"]["SLEU 0.25"]["mean"] == pytest.approx(mean)
    assert summary["systems"]["median"]["SLEU 0.75"] == {"mean": 1, "interval": [1, 1]}
    assert summary["comparisons"][0]["tests"]["SLEU 0.25"]["difference"] == pytest.approx(mean - 1)


def test_evaluate_names_a_bad_system_and_an_unknown_word(riders, invented_corpus, command):
    assert "'lose' is no option" in command("evaluate", "mason:lose", "--data", riders).err
    assert "mason, scene scene-2: object 1" in command("evaluate", "mason", "--data", invented_corpus.folder).err


@pytest.mark.skipif(bool(available_models()["paper"]), reason="OpenNMT-py is not installed")
def test_reproduce_trains_the_ablations_and_writes_every_table_and_figure(riders, tmp_path, command):
    result = command("reproduce", "--data", riders, "--runs", tmp_path, "-o", tmp_path, "--steps", 1, "--sample", 2)
    assert all(f"Table {number}." in result.out for number in (2, 3, 4, 5))
    assert json.loads((tmp_path / "results.json").read_text())["splits"]["train"]["accuracies"]["median"][2] == [
        1,
        0,
        0,
    ]
    assert {(tmp_path / f"figure{number}.png").read_bytes()[:4] for number in (2, 3)} == {b"\x89PNG"}


def test_the_docs_show_the_published_results():
    page = (Path(__file__).parents[2] / "docs/results.md").read_text(encoding="utf-8")
    for table in report(json.loads(RESULTS.read_text())):
        assert table.markdown() in page
