import json
import pickle
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seqsg2sl_core import InputError, Layout, SceneGraph, sleu
from seqsg2sl_core.sleu import score_corpus
from seqsg2sl_core.sleu.explanation import Explanation, sleu_curve
from tests.sleu import literal

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE / "cases.jsonl").read_text().splitlines()]
IOUS = (0.0, 0.25, 0.5, 0.75, 1.0)
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def layout_of(record):
    graph = SceneGraph(record["objects"], record["relationships"])
    return Layout(graph, record["width"], record["height"], record["boxes"])


def random_scene(rng, objects=None, relationships=None):
    """A prediction and its references on a coarse grid, so that ties occur; some classes and boxes are bad."""
    objects = objects or rng.randint(1, 7)
    links = [(rng.randrange(objects), "on", rng.randrange(objects)) for _ in range(relationships or rng.randint(1, 9))]
    graph = SceneGraph([f"thing{index}" for index in range(objects)], links)
    boxes = [[rng.randint(2, 8) for _ in range(4)] for _ in range(objects)]

    def near(slack):
        return [[side + rng.choice(slack) for side in box] for box in boxes]

    names = [name if rng.random() < 0.95 else "other" for name in graph.objects]
    predicted = Layout(replace(graph, objects=names), 20, 10, near([0] * 12 + [1, -1, -3]))
    return predicted, [Layout(graph, 20, 10, near([0, 0, 1])).scaled(640, 480) for _ in range(rng.randint(1, 3))]


scenes = st.integers(0, 10**6).map(lambda seed: random_scene(random.Random(seed)))
CUP = Layout(SceneGraph(["cup", "table"], [(0, "on", 1)]), 100, 100, [(10, 10, 10, 10), (0, 18, 40, 30)])


@pytest.mark.parametrize("case", CASES, ids=[case["case"] for case in CASES])
def test_matches_an_independent_implementation(case):
    references = [layout_of(record) for record in case["references"]]
    for iou, expected in case["sleu"].items():
        assert sleu(layout_of(case["predicted"]), references, float(iou)) == pytest.approx(expected, abs=1e-6)


@quick
@given(st.lists(scenes, min_size=1, max_size=6))
def test_equals_the_literal_reading(corpus):
    for result in score_corpus(*zip(*corpus, strict=True), IOUS):
        expected = [literal.sleu(predicted, references, result.iou) for predicted, references in corpus]
        assert result.scores == pytest.approx(expected)
        assert result.mean == pytest.approx(sum(expected) / len(expected))
        assert sleu(*corpus[0], result.iou) == pytest.approx(expected[0])


def test_equals_the_literal_reading_across_blocks():
    predicted, references = random_scene(random.Random(3), objects=50, relationships=48)
    assert len({link.subject for link in predicted.graph.relationships}) ** 3 > 20_000
    expected = literal.accuracies(predicted, references[0], 0.5)
    assert min(expected) > 0 and sleu(predicted, references[0]).accuracies == pytest.approx(expected)
    predicted, references = random_scene(random.Random(4), objects=7, relationships=9)
    assert len(set(score_corpus([predicted] * 2500, [references] * 2500, [0.25])[0].scores)) == 1


@quick
@given(scenes, st.floats(-500, 500), st.floats(-500, 500), st.sampled_from(IOUS))
def test_is_one_against_itself_and_ignores_a_shift(scene, across, down, iou):
    predicted, references = scene
    moved = replace(predicted, boxes=[(x + across, y + down, w, h) for x, y, w, h in predicted.boxes])
    assert sleu(moved, references, iou) == sleu(predicted, references, iou)
    assert sleu(references[0], references, iou) == 1


@quick
@given(scenes, st.sampled_from(IOUS))
def test_the_explanation_adds_up_to_the_score(scene, iou):
    predicted, references = scene
    explanation = Explanation(predicted, references[0], iou)
    score = explanation.score
    for n, (matches, total) in enumerate(zip(score.matches, score.totals, strict=True), 1):
        every = explanation.ngrams(n)
        assert (sum(gram.matched for gram in every), len(every)) == (matches, total)
        assert explanation.ngrams(n, 1, 3, matched=False) == [gram for gram in every if not gram.matched][1:4]
    assert (explanation.why_zero is None) == (score > 0) == (explanation.highest_iou >= iou - 1e-9)
    assert sleu_curve(predicted, references, [iou]) == pytest.approx([sleu(predicted, references, iou)])


def test_an_ngram_gives_its_shift_and_ious():
    reference = replace(CUP, boxes=[(30, 20, 10, 10), (40, 28, 40, 30)])
    explanation = Explanation(CUP, reference)
    (gram,) = explanation.ngrams(1)
    assert (*gram.anchor, *gram.shift) == pytest.approx((0.15, 0.15, 0.2, 0.1))
    assert [box.iou for box in gram.boxes] == pytest.approx([1, 1 / 3])
    assert [(box.role, box.verdict) for box in gram.boxes] == [("subject", "match"), ("object", "low IoU")]
    assert "table reaches an IoU of only 0.33" in explanation.why_zero
    assert "threshold of 0.33 or less" in explanation.why_zero
    mug = replace(CUP, graph=replace(CUP.graph, objects=["mug", "table"]))
    assert "mug is cup in the reference. No threshold" in Explanation(mug, CUP).why_zero


def test_a_score_is_a_float_that_carries_its_parts():
    far = replace(CUP, boxes=[(10, 10, 10, 10), (60, 60, 5, 5)])
    score = pickle.loads(pickle.dumps(sleu(CUP, [far, CUP])))
    assert (json.dumps(score), score.reference, score.p1, score.p2, score.p3) == ("1.0", 1, 1, None, None)
    assert "iou:0.5|refs:2|" in score.signature


def test_names_compare_without_case_or_attributes():
    typed = SceneGraph(["Red CUP", "oak table"], [(0, " ON", 1)], attributes=[[], ["oak"]])
    assert sleu(replace(CUP, graph=typed), [CUP]) == 1


def test_empty_boxes_miss_and_unaligned_outputs_score_zero():
    flat, inverted = (replace(CUP, boxes=[CUP.boxes[0], box]) for box in [(0, 18, 40, 0), (40, 48, -40, -30)])
    (result,) = score_corpus([CUP, flat, None, inverted], [[CUP, CUP]] * 4, [0])
    assert (result.scores, result.mean, result.unaligned, result.empty_boxes) == ((1, 0, 0, 0), 0.25, 1, 2)
    assert score_corpus([None], [[CUP]])[0].interval == (0, 0)


def star(subjects, relationships):
    graph = SceneGraph(["dot"] * subjects, [(index % subjects, "by", 0) for index in range(relationships)])
    return Layout(graph, 10, 10, [(1, 1, 2, 2)] * subjects)


def test_counts_stay_exact_at_the_limit_of_relationships():
    assert sleu(star(7, 10_000), star(7, 10_000)).matches == (10_000, 49_995_000, 166_616_670_000)


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (lambda: sleu(CUP, []), "at least one reference"),
        (lambda: sleu(CUP, [CUP], 50), "from 0 to 1"),
        (lambda: sleu(CUP, [CUP], float("nan")), "from 0 to 1"),
        (lambda: sleu(star(2, 0), [star(2, 0)]), "has none"),
        (lambda: sleu(star(301, 301), [star(301, 301)]), "301 different subjects"),
        (lambda: sleu(star(2, 10_001), [star(2, 10_001)]), "10,001 relationships"),
        (lambda: Explanation(star(2, 201), star(2, 201)), "up to 200"),
        (
            lambda: sleu(CUP, [CUP, replace(CUP, boxes=[(0, 0, 1, 1), (0, 0, 0, 1)])]),
            r"reference 2: .*\(table\) has no",
        ),
        (lambda: score_corpus([CUP], []), "1 predictions"),
        (lambda: score_corpus([], []), "no scenes"),
        (lambda: score_corpus([CUP, None], [[CUP], [star(2, 0)]]), "scene 2: .*has none"),
    ],
)
def test_bad_input_is_refused(job, message):
    with pytest.raises(InputError, match=message):
        job()


def test_the_public_name_is_always_the_function():
    code = "import seqsg2sl_core.sleu.explanation; from seqsg2sl_core import sleu; assert callable(sleu)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=HERE.parents[1])
