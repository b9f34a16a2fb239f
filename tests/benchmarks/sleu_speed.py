"""Time SLEU against a literal reading of the paper: `python tests/benchmarks/sleu_speed.py [CORPUS]`."""

import gc
import random
import runpy
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[2]))

from seqsg2sl_core import Layout, SceneGraph
from seqsg2sl_core.data import Corpus
from seqsg2sl_core.paths import default_corpus
from seqsg2sl_core.sleu import score_corpus

literal_sleu = runpy.run_path(str(Path(__file__).parents[1] / "sleu" / "literal.py"))["sleu"]
IOUS = (0.0, 0.25, 0.5, 0.75)


def disturbed(layout, spread):
    """A prediction with a graph of its own, and each side of each box off by `spread` of the box's size."""
    boxes = [
        (x + w * random.gauss(0, spread), y + h * random.gauss(0, spread), w * grown(spread), h * grown(spread))
        for x, y, w, h in layout.boxes
    ]
    return Layout(replace(layout.graph), layout.width, layout.height, boxes)


def grown(spread):
    return random.lognormvariate(0, spread)


def large_scene(objects, relationships):
    links = [(index % objects, "near", random.randrange(objects)) for index in range(relationships)]
    boxes = [[random.uniform(10, 50) for _ in range(4)] for _ in range(objects)]
    return Layout(SceneGraph([f"thing {index}" for index in range(objects)], links), 100, 100, boxes)


def timed(job, repeats):
    """The result, and the least CPU time in seconds."""
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.process_time()
        result = job()
        times.append(time.process_time() - start)
    return result, min(times)


def compare(title, references, spread):
    predicted, groups = [disturbed(each, spread) for each in references], [[each] for each in references]
    expected, slow = timed(
        lambda: [[literal_sleu(*pair, iou) for pair in zip(predicted, groups, strict=True)] for iou in IOUS], 2
    )
    results, fast = timed(lambda: score_corpus(predicted, groups, IOUS), 5)
    _, whole = timed(lambda: [result.interval for result in score_corpus(predicted, groups, IOUS)], 3)
    assert np.allclose([result.scores for result in results], expected)
    ours = " | ".join(f"{seconds * 1000:,.1f} ({slow / seconds:.0f}x)" for seconds in (fast, whole))
    print(f"| {title} | {results[2].mean:.3f} | {slow * 1000:,.0f} | {ours} |")


if __name__ == "__main__":
    random.seed(0)
    test = Corpus.open(sys.argv[1] if len(sys.argv) > 1 else default_corpus()).benchmark("test")
    print("| Scored at four thresholds | SLEU at 0.5 | Literal, ms | Ours, ms | With intervals, ms |")
    print("|---|---|---|---|---|")
    compare(f"The test set, {len(test):,} close predictions", test, 0.1)
    compare(f"The test set, {len(test):,} poor predictions", test, 0.5)
    compare("One scene of 100 relationships and 60 objects", [large_scene(60, 100)], 0.1)
