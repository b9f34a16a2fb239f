"""The paper's experiments (section 5), run on a corpus beside our own models."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from ..data import Corpus
from ..files import write_text
from ..scene import Layout
from ..sleu.metric import pair_references
from ..sleu.ngrams import BoxPairs
from .figures import draw_accuracies, draw_examples
from .measures import THRESHOLDS, measure, summarise
from .paper_tables import ABSOLUTE, CLAIMS, FORMAT, GREEDY, LSTM, TOP, report
from .systems import Outputs, run_system, sampled
from .tables import MAIN

ABLATIONS = {ABSOLUTE: "paper-absolute", LSTM: "paper-lstm"}  # each one's preset
TRAIN_SAMPLE = 1000
_MAIN_PAIRS = [(ours, other) for ours in MAIN[:2] for other in MAIN[2:]] + [("paper", "gcn"), ("mason:loose", "mason")]


def reproduce(corpus: Corpus, runs: Path, folder: Path, sample: int | None = None) -> dict[str, Any]:
    """Write results.json, tables.md, figure2.png and figure3.png. `runs` holds a checkpoint for each ablation."""
    results: dict[str, Any] = {"format": FORMAT, "splits": {}}
    for split, count in (("test", sample), ("train", sample or TRAIN_SAMPLE)):
        references = sampled(corpus.benchmark(split), count)
        graphs = [reference.graph for reference in references]
        outputs = {system: run_system(system, graphs, corpus)[0] for system in (*MAIN, GREEDY)}
        outputs |= zip(TOP, run_system(TOP[0], graphs, corpus, len(TOP)), strict=True)
        outputs |= {
            name: run_system(f"{runs / preset}:no-masks", graphs, corpus)[0] for name, preset in ABLATIONS.items()
        }
        pairs = [(claim.system, claim.against) for claim in CLAIMS if claim.split == split]
        summary = summarise(
            {system: measure(layouts, references) for system, layouts in outputs.items()},
            list(dict.fromkeys((_MAIN_PAIRS if split == "test" else []) + pairs)),
        )
        summary["accuracies"] = {
            name: _accuracies(outputs[name], references) for name in (TOP[0], "gcn", "mason", "median")
        }
        results["splits"][split] = summary
        if split == "test":
            draw_examples(references, outputs[TOP[0]], outputs["mason"], folder / "figure2.png")
    draw_accuracies(results, folder / "figure3.png")
    results = json.loads(json.dumps(results), parse_float=lambda text: round(float(text), 6))
    write_text(folder / "results.json", json.dumps(results) + "\n")
    write_text(folder / "tables.md", "\n\n".join(table.markdown() for table in report(results)) + "\n")
    return results


def _accuracies(outputs: Outputs, references: list[Layout]) -> list[list[float]]:
    """The mean p1, p2 and p3 at each threshold, over the graphs that have n-grams of that order."""
    pairs = [
        pair for output, one in zip(outputs, references, strict=True) if output for pair in pair_references(output, one)
    ]
    if not pairs:
        return [[0.0] * 3 for _ in THRESHOLDS]
    boxes = BoxPairs(pairs)
    graphs = [max(1, sum(len(one.graph.relationships) >= order for one in references)) for order in (1, 2, 3)]
    return ((boxes.matches(THRESHOLDS) / np.maximum(boxes.totals(), 1)).sum(2) / graphs).tolist()
