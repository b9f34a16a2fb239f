"""Greedy search, beam search and sampling of the placer's words. Each box keeps its rules before the next comes."""

from collections.abc import Set

import numpy as np
import torch
from torch import Tensor

from ...bacs import GRID, grid_for
from ...rules import Condition, Test, passes, slack
from ...scene import Box
from ..request import Draft
from .batch import GRIDS, Graphs
from .job import Job
from .mixture import Mixture
from .network import MasonNetwork
from .placer import features, share_apart
from .repair import keep_rules

CANDIDATES = 16  # boxes drawn for each object; the first that keeps its rules is taken
IMAGINED, USUALLY = 64, 0.45  # layouts, and the share of them in which two boxes are apart
ALIKE = 1.2  # the largest gap in log area
_FIRST = torch.zeros(1, dtype=torch.long)


class _Writer:
    """Several layouts of one graph, growing an object at a time."""

    def __init__(self, network: MasonNetwork, job: Job) -> None:
        self.placer, self.job, self.graphs = network.placer, job, Graphs.of([job.sketch])
        encoded = network.encoder(self.graphs)
        self.context, self.aspects = (
            self.placer.context(encoded, self.graphs),
            self.placer.aspects(encoded, self.graphs)[0],
        )
        if job.request.imgar is not None:
            self.aspects = torch.where(torch.arange(len(self.aspects)) == job.request.imgar, 0, -torch.inf).to(
                self.aspects
            )
        self.spacing = self._spacing() if job.keeps_rules else []

    def _spacing(self) -> list[Condition]:
        """Typical words pile boxes up. Unrelated ones of like size stay apart if the placer often imagines them so."""
        count = len(self.job.order)
        uniform = torch.from_numpy(np.random.default_rng(0).random((count, IMAGINED, 5)))
        aspects, free = self.aspects.argmax().expand(1, IMAGINED), uniform.new_full((count, 4), torch.nan)
        imagined = self.placer.imagine(self.context, self.graphs, aspects, uniform, free)
        first, second = torch.triu_indices(count, count, 1)
        areas = imagined[..., 2:].log().sum(2).mean(1)
        alike = (areas[first] - areas[second]).abs() < ALIKE
        lone = torch.tensor([node in self.job.request.graph.lone_objects for node in self.job.order])
        apart = alike & (lone[second] | (share_apart(imagined.transpose(1, 2), first, second) > USUALLY))
        related = {frozenset((s, o)) for s, _, o in self.job.sketch.triplets}
        pairs = zip(first[apart].tolist(), second[apart].tolist(), strict=True)
        return [Condition(Test.APART, a, b, None) for a, b in pairs if {a, b} not in related]

    def next_box(self, boxes: Tensor, imgar: Tensor) -> Mixture:
        """The mixtures [S] for the object after `boxes` [S, t, 4]."""
        grid = GRIDS.to(boxes)[imgar]
        placed = features(boxes, grid[:, None]).transpose(0, 1)[None]
        return Mixture(
            *(part[0] for part in self.placer.following(self.context, self.graphs, _FIRST, placed, grid[None]))
        )

    def settled(self, rank: int) -> tuple[float, ...]:
        return self.job.given[rank] if rank < len(self.job.given) else ()

    def settle(self, boxes: Tensor, imgar: int) -> bool:
        """Move the last of `boxes` [t, 4], if need be, to suit those before it. Says whether it moved."""
        rank, placed = len(boxes) - 1, _boxes(boxes)
        own = [condition for condition in self.job.conditions if max(condition.a, condition.b) == rank]
        settled = dict.fromkeys(range(rank), 4) | {rank: len(self.settled(rank))}
        spacing = [condition for condition in self.spacing if condition.b == rank]
        spaced = keep_rules(placed, own + spacing, grid_for(imgar), settled, patience=1)
        moved = keep_rules(spaced, own, grid_for(imgar), settled, patience=1)[-1]
        boxes[-1] = boxes.new_tensor(moved)
        return moved != placed[-1]


def beam_search(network: MasonNetwork, job: Job, width: int) -> list[Draft]:
    """Distinct drafts, the likeliest first. A width of 1 is greedy search."""
    writer = _Writer(network, job)
    imgar, boxes, ruled = _search(writer, width, len(job.order))
    drafts = [_draft(job, int(one), own, moved) for one, own, moved in zip(imgar, boxes, ruled, strict=True)]
    return list({draft.words: draft for draft in drafts}.values())


def finish_brick(network: MasonNetwork, job: Job) -> list[float]:
    """The likeliest box for the object whose brick the prefix leaves unfinished."""
    return _search(_Writer(network, job), 4, len(job.given))[1][0, -1].tolist()


def _search(writer: _Writer, width: int, objects: int) -> tuple[Tensor, Tensor, list[frozenset[int]]]:
    scores, imgar = _best(writer.aspects, width)
    boxes = scores.new_ones(len(scores), objects, 4)
    ruled: list[frozenset[int]] = [frozenset()] * len(scores)
    for rank in range(objects):
        if len(writer.settled(rank)) == 4:
            boxes[:, rank] = boxes.new_tensor(writer.settled(rank))
            continue
        mixture, settled, before = writer.next_box(boxes[:, :rank], imgar), writer.settled(rank), scores
        for side in range(4):
            if side < len(settled):
                boxes[:, rank, side] = settled[side]
                continue
            scores, choices = _best((scores[:, None] + mixture.next_word(side, boxes[:, rank])).flatten(), width)
            parents = choices // (GRID + 1)
            boxes, imgar, before, ruled = boxes[parents], imgar[parents], before[parents], [ruled[i] for i in parents]
            mixture = Mixture(*(part[parents] for part in mixture))
            boxes[:, rank, side] = choices % (GRID + 1)
        for beam in range(len(boxes)):
            if writer.settle(boxes[beam, : rank + 1], int(imgar[beam])):
                ruled[beam] |= {rank}
        if any(rank in moved for moved in ruled):
            own = boxes[:, rank]
            free = range(len(settled), 4)
            scores = before + sum(
                mixture.next_word(side, own).gather(1, own[:, side, None].long())[:, 0] for side in free
            )
    order = scores.argsort(descending=True, stable=True)
    return imgar[order], boxes[order], [ruled[index] for index in order]


def sample(network: MasonNetwork, job: Job, seed: int) -> Draft:
    writer, random = _Writer(network, job), np.random.default_rng(seed)
    imgar = int(_drawn(writer.aspects, random))
    boxes, ruled = writer.aspects.new_ones(len(job.order), 4), set()
    for rank in range(len(boxes)):
        one, settled = writer.next_box(boxes[None, :rank], torch.tensor([imgar])), writer.settled(rank)
        mixture = Mixture(*(part.expand(CANDIDATES, *part.shape[1:]) for part in one))
        candidates = boxes.new_ones(CANDIDATES, 4)
        for side in range(4):
            candidates[:, side] = (
                settled[side] if side < len(settled) else _drawn(mixture.next_word(side, candidates), random)
            )
        drawn = candidates.numpy()
        placed, broken = _boxes(boxes[:rank]), np.zeros(CANDIDATES)
        for test, a, b, _ in job.conditions:
            if max(a, b) == rank:
                first, second = (tuple(drawn.T) if end == rank else placed[end] for end in (a, b))
                broken += ~passes(test, slack(test, first, second, np))
        boxes[rank] = candidates[int(broken.argmin())]
        if writer.settle(boxes[: rank + 1], imgar):
            ruled.add(rank)
    return _draft(job, imgar, boxes, ruled)


def _draft(job: Job, imgar: int, cells: Tensor, ruled: Set[int]) -> Draft:
    boxes, moved = job.repaired(imgar, _boxes(cells))
    return job.draft(imgar, boxes, moved | ruled)


def _drawn(log_chances: Tensor, random: np.random.Generator) -> Tensor:
    return (log_chances + torch.from_numpy(random.gumbel(size=log_chances.shape))).argmax(-1)


def _best(scores: Tensor, width: int) -> tuple[Tensor, Tensor]:
    top = scores.topk(min(width, int(scores.isfinite().sum())))
    return top.values, top.indices


def _boxes(cells: Tensor) -> list[Box]:
    return list(map(Box._make, cells.long().tolist()))
