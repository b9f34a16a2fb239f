"""A system is a model with its options, written `mason`, `mason:loose` or `runs/mine:greedy`, or it is `median`."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from tqdm import tqdm

from ..data import Corpus
from ..errors import InputError
from ..models import Translation, Translator, UnalignedError
from ..scene import Box, Layout, SceneGraph
from .tables import MEDIAN

_OPTIONS: dict[str, dict[str, Any]] = {
    "loose": {"loose": True},
    "no-masks": {"masks": False},
    **{decoder: {"decoder": decoder} for decoder in ("search", "greedy", "beam", "sample", "direct")},
}

Outputs = list[Layout | None]  # None did not align


def sampled(layouts: list[Layout], count: int | None) -> list[Layout]:
    """Always the same `count` of them, or all."""
    return Random(0).sample(layouts, count) if count and count < len(layouts) else layouts


def load_system(system: str) -> tuple[Translator, dict[str, Any]]:
    model, _, tail = system.rpartition(":")
    if not model or Path(system).is_dir() or "/" in tail or "\\" in tail:
        return Translator.load(system), {}
    if unknown := [word for word in tail.split(",") if word not in _OPTIONS]:
        raise InputError(f"{system}: '{unknown[0]}' is no option; choose from {', '.join(_OPTIONS)}")
    return Translator.load(model), {key: value for word in tail.split(",") for key, value in _OPTIONS[word].items()}


def run_system(system: str, graphs: Sequence[SceneGraph], corpus: Corpus, count: int = 1) -> list[Outputs]:
    """The system's best layout for each graph, then its second best, and so on up to `count`."""
    if system == MEDIAN:
        return [_median_layouts(corpus.benchmark("train", limit=None), graphs)]
    translator, options = load_system(system)
    outputs: list[Outputs] = [[None] * len(graphs) for _ in range(count)]
    results = translator.n_best_many(graphs, count, **options)
    for index, ranked in enumerate(tqdm(results, system, len(graphs), leave=False, disable=None)):
        for rank, result in enumerate(ranked):
            if isinstance(result, Translation):
                outputs[rank][index] = result.layout
            elif not isinstance(result, UnalignedError):
                raise InputError(f"{system}, scene {graphs[index].id}: {result}")
    return outputs


def _median_layouts(training: Sequence[Layout], graphs: Sequence[SceneGraph]) -> Outputs:
    """Each class's median x, y, w and h, as fractions. An unseen class gets the median of all boxes."""
    seen: dict[str, list[Box]] = {}
    for layout in training:
        for name, box in zip(layout.graph.objects, layout.scaled(1, 1).boxes, strict=True):
            seen.setdefault(name, []).append(box)
    medians = {name: Box(*np.median(boxes, 0).tolist()) for name, boxes in seen.items()}
    overall = Box(*np.median([box for boxes in seen.values() for box in boxes], 0).tolist())
    return [Layout(graph, 1, 1, [medians.get(name, overall) for name in graph.objects]) for graph in graphs]
