"""Each measure is a number for each scene, so that one interval and one paired test serve them all."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..overlap import iou
from ..rules import unmet
from ..scene import Layout
from ..sleu import bootstrap_interval, paired_test, score_corpus, signature
from .systems import Outputs

THRESHOLDS = (0.0, 0.25, 0.5, 0.75)
RECALLS = (0.3, 0.5)
COMPARED = ("SLEU 0.25", "SLEU 0.5", "SLEU 0.75", "mean IoU", "recall 0.3", "recall 0.5")

Measures = dict[str, Sequence[float]]


def measure(outputs: Outputs, references: Sequence[Layout]) -> Measures:
    """An output that did not align scores 0 in every measure."""
    measures: Measures = {}
    for score in score_corpus(outputs, [[reference] for reference in references], THRESHOLDS):
        measures[f"SLEU {score.iou:g}"] = score.scores
    ious = [_ious(output, reference) for output, reference in zip(outputs, references, strict=True)]
    measures["mean IoU"] = [float(own.mean()) for own in ious]
    measures |= {f"recall {least}": [float((own >= least - 1e-9).mean()) for own in ious] for least in RECALLS}
    measures["rules kept"] = [float(output is not None and not unmet(output)) for output in outputs]
    measures["aligned"] = [float(output is not None) for output in outputs]
    return measures


def summarise(systems: Mapping[str, Measures], pairs: Sequence[tuple[str, str]]) -> dict[str, Any]:
    """Means with their intervals, and a paired test of each pair of systems in each COMPARED measure."""
    return {
        "count": len(next(iter(systems.values()))["aligned"]),
        "signature": signature(THRESHOLDS, [1]),
        "systems": {
            system: {
                name: {"mean": float(np.mean(values)), "interval": bootstrap_interval(values)}
                for name, values in measures.items()
            }
            for system, measures in systems.items()
        },
        "comparisons": [
            {
                "system": first,
                "against": second,
                "tests": {
                    name: paired_test(systems[first][name], systems[second][name])._asdict() for name in COMPARED
                },
            }
            for first, second in pairs
        ],
    }


def _ious(output: Layout | None, reference: Layout) -> np.ndarray:
    """Each object's IoU with its reference box, as fractions and with no shift. A wrong class gives 0."""
    if output is None:
        return np.zeros(1)
    ours, theirs = ((np.array(one.boxes) / ((one.width, one.height) * 2)).T for one in (output, reference))
    return np.equal(output.graph.classes, reference.graph.classes) * iou(ours, theirs, np)
