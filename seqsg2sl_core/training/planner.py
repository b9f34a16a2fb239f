"""Training `mason`'s planner. The placer imagines references, and the plan climbs its expected SLEU against them."""

from random import Random

import torch
from torch import Tensor

from ..data import Corpus
from ..models.mason.batch import GRIDS, Graphs, rows
from ..models.mason.network import MasonNetwork
from ..models.mason.placer import share_apart
from ..overlap import iou
from ..rules import Test, conditions, slack
from .expected_sleu import ExpectedSleu
from .loop import Task
from .views import View, Views, tensors

REFERENCES = 32
THRESHOLDS = (0.25, 0.5, 0.75)
# The weight of each term of the loss, with the rules and loose.
THRESHOLD_WEIGHTS = ((0.05, 1.0, 0.0), (0.1, 1.0, 1.0))
PLACE_WEIGHTS = (0.07, 0.04)  # SLEU ignores where on the canvas a layout is, and gives up on small boxes
RULE_WEIGHT = 0.2
CROWDING_WEIGHT = 0.08
MARGINS = {Test.APART: 0.08, Test.NESTED: 0.08, Test.HALF_WITHIN: 0.08, Test.WITHIN: 0.08}


class PlannerTask(Task):
    def __init__(self, network: MasonNetwork, corpus: Corpus) -> None:
        super().__init__()
        self.network = network.requires_grad_(False)
        network.planner.requires_grad_(True)
        self.views = Views(corpus, "train", network.vocabulary)
        self.validation = Views(corpus, "val", network.vocabulary).listed()

    def forward(self, random: Random, scenes: int) -> Tensor:
        views = [self.views.draw(random, benchmark_share=0.65, as_typed=True) for _ in range(scenes)]
        loose, chosen = (torch.rand(scenes, device=self.device) < share for share in (0.4, 0.25))
        pins = torch.randint(1, 4, (scenes,), device=self.device) * (chosen & (torch.rand_like(loose.float()) < 0.4))
        return self._losses(views, loose, chosen, pins)["loss"]

    def validate(self) -> dict[str, float]:
        torch.manual_seed(0)
        never = torch.zeros(len(self.validation), dtype=torch.bool, device=self.device)
        ruled, loose = (self._losses(self.validation, mode, never, never.long()) for mode in (never, ~never))
        figures = {"loss": ruled["loss"] + loose["loss"], "expected SLEU": ruled["sleu"], "loose": loose["sleu"]}
        return {name: value.item() for name, value in figures.items()}

    def _losses(self, views: list[View], loose: Tensor, chosen: Tensor, pins: Tensor) -> dict[str, Tensor]:
        """`chosen` gives a view's aspect to the planner, and `pins` that many of its first boxes."""
        graphs, imgar, cells = tensors(views, self.device)
        grid, placer = GRIDS.to(cells)[imgar][graphs.graph].tile(2), self.network.placer
        fixed = cells.masked_fill((graphs.rank >= pins[graphs.graph])[:, None], torch.nan)
        with torch.no_grad():
            encoded = self.network.encoder.eval()(graphs)
            aspects = placer.aspects(encoded, graphs).exp().multinomial(REFERENCES, replacement=True)
            aspects = torch.where(chosen[:, None], imgar[:, None], aspects)
            uniform = torch.rand(len(cells), REFERENCES, 5, device=self.device)
            imagined = placer.imagine(placer.context(encoded, graphs), graphs, aspects, uniform, fixed)
            references = imagined.transpose(1, 2).contiguous()
        *early, plan = self.network.planner(encoded, graphs, loose, torch.where(chosen, imgar, -1), fixed / grid)

        with torch.autocast(self.device.type, enabled=False):
            scorer = ExpectedSleu([view.sketch for view in views], self.device)
            sleu = scorer(plan, references, plan.new_tensor(THRESHOLDS)).mean(2)
            gain = (sleu * plan.new_tensor(THRESHOLD_WEIGHTS)[loose.long()]).sum(1)
            misplaced = (
                graphs.mean(_misplacement(plan, references))[:, 0] * plan.new_tensor(PLACE_WEIGHTS)[loose.long()]
            )
            ruled = ~loose
            penalty = RULE_WEIGHT * self._broken(plan, views, ruled.tolist())
            penalty = penalty + CROWDING_WEIGHT * _crowding(plan, references, graphs, ruled)
            guesses = sum((guess - plan.detach()).abs().mean() for guess in early)  # so that each layer sees real boxes
            return {
                "loss": (misplaced - gain).mean() + penalty / len(views) + 0.02 * guesses,
                "sleu": sleu[:, 1].mean(),
            }

    def _broken(self, plan: Tensor, views: list[View], ruled: list[bool]) -> Tensor:
        """How far the plan is from keeping each rule with a margin, which rounding to cells may use up."""
        ends: dict[Test, list[tuple[int, int]]] = {}
        first, words = 0, self.network.vocabulary.predicates
        for view, keeps_rules in zip(views, ruled, strict=True):
            if keeps_rules:
                triplets = [(s, words[p], o) for s, p, o in view.sketch.triplets]
                for test, a, b in {condition[:3]: None for condition in conditions(triplets, view.sketch.names)}:
                    ends.setdefault(test, []).append((first + a, first + b))
            first += len(view.cells)
        penalty = plan.new_zeros(())
        for test, pairs in ends.items():
            boxes_a, boxes_b = (rows(plan, side).T for side in torch.tensor(pairs, device=self.device).T)
            penalty = penalty + _shortfall(test, boxes_a, boxes_b, MARGINS.get(test, 0)).sum()
        return penalty


def _shortfall(test: Test, a: Tensor, b: Tensor, margin: float) -> Tensor:
    """Boxes are [4, m]."""
    value = slack(test, a.unbind(), b.unbind(), torch)
    if test is Test.TOUCH:
        return 4 * (0.02 - value).relu()
    if test in (Test.HIGHER, Test.LEFT):
        side = 3 if test is Test.HIGHER else 2
        return 4 * (0.02 + 0.06 * (a[side] + b[side]).detach() - value).relu()
    # A share has no slope while one box is wholly inside or outside the other, so the distance lends it one.
    distance = ((2 * a[:2] + a[2:] - 2 * b[:2] - b[2:]) / (a[2:] + b[2:]).detach()).square().sum(0).add(1e-4).sqrt()
    missed = (margin - value).relu()
    return missed + 0.5 * missed.detach() * (distance - distance.detach()) * (-1 if test is Test.APART else 1)


def _crowding(plan: Tensor, references: Tensor, graphs: Graphs, ruled: Tensor) -> Tensor:
    """SLEU alone piles boxes in the middle. Two boxes that are mostly apart in the references should be apart."""
    first, second = graphs.pairs
    kept = (first < second) & ruled[graphs.graph[first]]
    first, second = first[kept], second[kept]
    weight = ((share_apart(references, first, second) - 0.55) / 0.3).clamp(0, 1) / graphs.counts[
        graphs.graph[first]
    ].sqrt()
    return (weight * _shortfall(Test.APART, rows(plan, first).T, rows(plan, second).T, 0.1)).sum()


def _misplacement(plan: Tensor, references: Tensor) -> Tensor:
    """[n, 1]: one less the IoU with no shift, and the distance in place and in log size, over the references."""
    corner, size, their_corner, their_size = plan[:, :2, None], plan[:, 2:, None], references[:, :2], references[:, 2:]
    matched = iou(plan[..., None].unbind(1), references.unbind(1), torch)
    distance = 0.3 * (corner - their_corner + (size - their_size) / 2).abs() + 0.05 * (size / their_size).log().abs()
    return (1 - matched + distance.sum(1)).mean(1, keepdim=True)
