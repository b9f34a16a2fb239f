"""Greedy search, beam search and sampling of the placer's words. Each box keeps its rules before the next comes."""

import numpy as np
import torch
from torch import Tensor

from ...bacs import GRID
from ...rules import passes, slack
from ...scene import Box
from ..request import Draft
from .batch import GRIDS, Graphs
from .job import Job
from .mixture import Mixture
from .network import MasonNetwork
from .placer import features
from .repair import Repair

TEMPERATURE = 0.5
CANDIDATES = 48  # boxes drawn for each object; the first that keeps its rules is taken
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

    def next_box(self, boxes: Tensor, imgar: Tensor) -> Mixture:
        """The mixtures [S] for the object after `boxes` [S, t, 4]."""
        grid = GRIDS.to(boxes)[imgar]
        placed = features(boxes, grid[:, None]).transpose(0, 1)[None]
        return Mixture(
            *(part[0] for part in self.placer.following(self.context, self.graphs, _FIRST, placed, grid[None]))
        )

    def settled(self, rank: int) -> tuple[float, ...]:
        return self.job.given[rank] if rank < len(self.job.given) else ()

    def keep_rules(self, boxes: Tensor, imgar: int) -> bool:
        """Move the last of `boxes` [t, 4], if need be, to suit those before it. Says whether it moved."""
        rank, placed = len(boxes) - 1, _boxes(boxes)
        own = [condition for condition in self.job.conditions if max(condition.a, condition.b) == rank]
        settled = dict.fromkeys(range(rank), 4) | {rank: len(self.settled(rank))}
        before, (columns, rows) = placed[-1], GRIDS[imgar].tolist()
        Repair(placed, own, (columns, rows), settled).run(patience=2)
        boxes[-1] = boxes.new_tensor(placed[-1])
        return placed[-1] != before


def beam_search(network: MasonNetwork, job: Job, width: int) -> list[Draft]:
    """Distinct drafts, the likeliest first. A width of 1 is greedy search."""
    writer = _Writer(network, job)
    imgar, boxes, ruled = _search(writer, width, len(job.order))
    drafts = [
        job.draft(int(one), _boxes(own), ruled=moved) for one, own, moved in zip(imgar, boxes, ruled, strict=True)
    ]
    return list({draft.words: draft for draft in drafts}.values())


def finish_brick(network: MasonNetwork, job: Job) -> list[float]:
    """The likeliest box for the object whose brick the prefix leaves unfinished."""
    return _search(_Writer(network, job), 4, len(job.given))[1][0, -1].tolist()


def _search(writer: _Writer, width: int, objects: int) -> tuple[Tensor, Tensor, list[frozenset[int]]]:
    scores, imgar = _best(writer.aspects, width)
    boxes = scores.new_ones(len(scores), objects, 4)
    ruled: list[frozenset[int]] = [frozenset()] * len(scores)
    for rank in range(objects):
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
            if writer.keep_rules(boxes[beam, : rank + 1], int(imgar[beam])):
                ruled[beam] |= {rank}
        scores = before + mixture.log_probability(boxes[:, rank])
    order = scores.argsort(descending=True, stable=True)
    return imgar[order], boxes[order], [ruled[index] for index in order]


def sample(network: MasonNetwork, job: Job, seed: int) -> Draft:
    writer, random = _Writer(network, job), np.random.default_rng(seed)
    imgar = int(random.choice(len(writer.aspects), p=(writer.aspects / TEMPERATURE).softmax(0).numpy()))
    boxes, ruled = writer.aspects.new_ones(len(job.order), 4), set()
    for rank in range(len(boxes)):
        one = writer.next_box(boxes[None, :rank], torch.tensor([imgar]))
        mixture = Mixture(*(part.expand(CANDIDATES, *part.shape[1:]) for part in one))
        drawn = mixture.draw(torch.from_numpy(random.random((CANDIDATES, 5))), TEMPERATURE).numpy()
        placed, broken = _boxes(boxes[:rank]), np.zeros(CANDIDATES)
        for test, a, b, _ in job.conditions:
            if max(a, b) == rank:
                first, second = (tuple(drawn.T) if end == rank else placed[end] for end in (a, b))
                broken += ~passes(test, slack(test, first, second, np))
        boxes[rank] = boxes.new_tensor(job.request.completed(job.order[rank], Box(*drawn[broken.argmin()])))
        if writer.keep_rules(boxes[: rank + 1], imgar):
            ruled.add(rank)
    return job.draft(imgar, _boxes(boxes), ruled=ruled)


def _best(scores: Tensor, width: int) -> tuple[Tensor, Tensor]:
    top = scores.topk(min(width, int(scores.isfinite().sum())))
    return top.values, top.indices


def _boxes(cells: Tensor) -> list[Box]:
    return list(map(Box._make, cells.long().tolist()))
