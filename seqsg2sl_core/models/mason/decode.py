"""`mason`'s decoders. `search` plans a whole batch at once; the others write one graph word by word.

The network runs in float64, where the order of a sum cannot move a box by a cell. So a graph gets the same layout
alone or in a batch.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch

from ...bacs import Step, grid_for, snap_box
from ...scene import Box, SceneGraph
from ..decoder import Decoder, Opinion
from ..request import Draft, Options, Request
from .batch import Graphs
from .job import Job
from .lone import find_room
from .network import MasonNetwork
from .opinions import opinions
from .word_by_word import beam_search, finish_brick, sample


class MasonDecoder(Decoder):
    NAMES = ("search", "greedy", "beam", "sample")
    BATCH = 40  # more would outgrow a core's cache
    KEEPS_RULES = True

    def __init__(self, network: MasonNetwork) -> None:
        super().__init__(network.double())
        self._usual_box = cache(self._box_alone)

    def decode(self, requests: Sequence[Request], options: Options, count: int) -> list[list[Draft]]:
        jobs = [Job.of(request, self.network.vocabulary, options.loose) for request in requests]
        if options.decoder == "search":
            return [[draft] for draft in self._plan(jobs, options.loose)]
        if options.decoder == "sample":
            return [[sample(self.network, job, options.seed + index) for index in range(count)] for job in jobs]
        width = 1 if options.decoder == "greedy" else max(options.beam, 2 * count if count > 1 else 1)
        return [beam_search(self.network, job, width)[:count] for job in jobs]

    def _plan(self, jobs: list[Job], loose: bool) -> list[Draft]:
        graphs = Graphs.of([job.sketch for job in jobs])
        fixed, first = np.full((len(graphs.name), 4), np.nan), 0
        for job in jobs:
            for rank, sides in enumerate(job.given):
                box = sides if len(sides) == 4 else finish_brick(self.network, job)
                fixed[first + rank] = np.divide(box, 2 * grid_for(job.request.imgar))
            first += len(job.order)
        asked = torch.tensor([-1 if job.request.imgar is None else job.request.imgar for job in jobs])
        encoded = self.network.encoder(graphs)
        plan = self.network.planner(encoded, graphs, torch.full_like(asked, loose), asked, torch.from_numpy(fixed))[-1]
        aspects = torch.where(asked < 0, self.network.placer.aspects(encoded, graphs).argmax(1), asked)
        fractions, drafts = iter(plan.tolist()), []
        for job, imgar in zip(jobs, aspects.tolist(), strict=True):
            grid = grid_for(imgar)
            wanted = [Box(*next(fractions)).scaled(*grid) for _ in job.order]
            boxes, ruled = job.repaired(imgar, [_rounded(box, grid) for box in wanted], wanted)
            if lone := len({*job.request.graph.lone_objects} - job.request.given.keys()):  # they come last
                usual = [self._usual_box(job.request.known.objects[node], imgar) for node in job.order[-lone:]]
                boxes, moved = job.repaired(imgar, find_room(boxes[:-lone], usual, grid))
                ruled |= moved
            drafts.append(job.draft(imgar, boxes, ruled))
        return drafts

    def _box_alone(self, name: str, imgar: int) -> Box:
        """The likeliest box of an object that has the canvas to itself."""
        graph = SceneGraph([name])
        job = Job.of(Request(graph, graph, imgar, None, (), {}, ()), self.network.vocabulary, loose=True)
        return Box._make(word.value for word in beam_search(self.network, job, 1)[0].words[2:])

    def opinions(self, request: Request, options: Options, draft: Draft, steps: Sequence[Step]) -> list[Opinion]:
        chooser = {"sample": "sampling", "greedy": "rule"}.get(options.decoder, "search")
        return opinions(self.network, request, draft, steps, chooser)


def _rounded(box: Box, grid: tuple[int, int]) -> Box:
    """Round the size and then the centre, as SLEU minds a wrong size more than a shift."""
    w, h = max(1, round(box.w)), max(1, round(box.h))
    return snap_box(Box(box.x + (box.w - w) / 2, box.y + (box.h - h) / 2, w, h), grid, grid)


DECODER = MasonDecoder
