"""SLEU = max over references of (p1 * ... * pN) ** (1 / N), with N = min(3, K) for K relationships."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum
from numbers import Real

import numpy as np

from ..errors import InputError
from ..scene import Layout
from .ngrams import ORDER, BoxPairs, Pair, check_reference
from .statistics import RESAMPLES, bootstrap_interval

VERSION = 1  # goes up whenever the same layouts would score differently


class Score(float):
    """One layout's SLEU, with the counts behind it. They are those of the best reference, counted from 0."""

    iou: float
    reference: int
    matches: tuple[int, ...]  # for each n up to the order
    totals: tuple[int, ...]
    empty_boxes: int
    signature: str

    @property
    def accuracies(self) -> tuple[float, ...]:
        return tuple(count / total for count, total in zip(self.matches, self.totals, strict=True))

    @property
    def p1(self) -> float:
        return self.accuracies[0]

    @property
    def p2(self) -> float | None:
        """None for a graph of one relationship."""
        return self.accuracies[1] if len(self.totals) > 1 else None

    @property
    def p3(self) -> float | None:
        """None for a graph of fewer than three relationships."""
        return self.accuracies[2] if len(self.totals) > 2 else None


@dataclass(frozen=True)
class CorpusScore:
    """Mean-SLEU at one threshold. `unaligned` outputs scored 0, and `empty_boxes` were misses."""

    iou: float
    mean: float
    scores: tuple[float, ...] = field(repr=False)
    signature: str
    unaligned: int
    empty_boxes: int

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The mean's 95% bootstrap interval over scenes."""
        return bootstrap_interval(self.scores)


def signature(ious: Iterable[float], reference_counts: Iterable[int]) -> str:
    """The settings that two scores must share to be compared."""
    counts = sorted(set(reference_counts))
    references = str(counts[0]) if len(counts) == 1 else f"{counts[0]}-{counts[-1]}"
    thresholds = ",".join(f"{iou:.10g}" for iou in ious)
    return f"sleu|iou:{thresholds}|refs:{references}|order:{ORDER}|shift:centres|boot:{RESAMPLES}|version:{VERSION}"


def sleu(layout: Layout, references: Layout | Iterable[Layout], iou: float = 0.5) -> Score:
    """Score `layout` against the closest of `references`. Boxes match at an IoU of `iou` or more."""
    pairs = pair_references(layout, references)
    boxes = BoxPairs(pairs)
    matches, totals = boxes.matches(checked_ious([iou]))[0], boxes.totals()
    values = combine(matches, totals)
    best = max(range(len(pairs)), key=lambda at: (values[at], *matches[:, at]))  # among zeros, the nearest miss
    order = np.count_nonzero(totals[:, best])
    score = Score(values[best])
    score.iou, score.reference, score.empty_boxes = iou, best, int(boxes.empty_boxes()[best])
    score.matches, score.totals = (tuple(map(int, counts[:order, best])) for counts in (matches, totals))
    score.signature = signature([iou], [len(pairs)])
    return score


def score_corpus(
    predicted: Sequence[Layout | None],
    references: Sequence[Sequence[Layout]],
    ious: Sequence[float] = (0.5,),
    *,
    places: Sequence[str] = (),
) -> list[CorpusScore]:
    """Mean-SLEU at each threshold. None is an output that did not align; `places` name the scenes in errors."""
    ious = checked_ious(ious)
    if len(predicted) != len(references):
        raise InputError(f"there are {len(predicted)} predictions, and references for {len(references)} scenes")
    if not predicted:
        raise InputError("there are no scenes to score")
    pairs: list[Pair] = []
    scenes, firsts, counts = [], [], set()
    for index, (layout, group) in enumerate(zip(predicted, references, strict=True)):
        try:
            if layout is None:
                for reference in (group := _listed(group)):
                    check_reference(reference)
                counts.add(len(group))
                continue
            scenes.append(index)
            firsts.append(len(pairs))
            pairs += pair_references(layout, group)
            counts.add(len(pairs) - firsts[-1])
        except InputError as error:
            raise InputError(f"{places[index] if places else f'scene {index + 1}'}: {error}") from None
    scores, empty_boxes = np.zeros((len(ious), len(predicted))), 0
    if pairs:
        boxes = BoxPairs(pairs)
        scores[:, scenes] = np.maximum.reduceat(combine(boxes.matches(ious), boxes.totals()), firsts, 1)
        empty_boxes = int(boxes.empty_boxes()[firsts].sum())
    unaligned = len(predicted) - len(scenes)
    return [
        CorpusScore(iou, fsum(row) / len(row), tuple(row), signature([iou], counts), unaligned, empty_boxes)
        for iou, row in zip(ious, scores.tolist(), strict=True)
    ]


def combine(matches: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """Equation 1 for each pair: (..., ORDER, pairs) to (..., pairs). An n with no n-grams is left out."""
    accuracies = np.where(totals > 0, matches / np.maximum(totals, 1), 1)
    return accuracies.prod(-2) ** (1 / np.count_nonzero(totals, 0))


def pair_references(layout: Layout, references: Layout | Iterable[Layout]) -> list[Pair]:
    pairs, listed = [], _listed(references)
    for number, reference in enumerate(listed, 1):
        try:
            pairs.append(Pair.of(layout, reference))
        except InputError as error:
            raise InputError(f"reference {number}: {error}" if len(listed) > 1 else str(error)) from None
    return pairs


def checked_ious(ious: Iterable[float]) -> list[float]:
    if not (listed := list(ious)):
        raise InputError("give at least one IoU threshold")
    for iou in listed:
        if not (isinstance(iou, Real) and 0 <= iou <= 1):
            raise InputError(f"the IoU threshold is {iou!r}; it must be a number from 0 to 1")
    return [float(iou) for iou in listed]


def _listed(references: Layout | Iterable[Layout]) -> list[Layout]:
    if not (listed := [references] if isinstance(references, Layout) else list(references)):
        raise InputError("SLEU needs at least one reference")
    return listed
