"""A model's answer for one graph."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from ..bacs import Step
from ..scene import Layout, Scene


@dataclass(frozen=True)
class Translation:
    """The layout is what `bacs` executes to: in cells, or scaled to the chosen size or the pins' canvas."""

    layout: Layout
    bacs: str
    notes: tuple[str, ...]
    _explain: Callable[[], tuple[Step, ...]] = field(repr=False, compare=False)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """A step for each word, in cells, with the model's insight. Reading this runs the model once more."""
        return self._explain()

    @property
    def log_probability(self) -> float | None:
        """Of all the words; None from a model that has no probabilities."""
        insights = [step.insight for step in self.steps if step.insight]
        return sum(math.log(max(insight.probability, 1e-30)) for insight in insights) if insights else None

    @property
    def scene(self) -> Scene:
        return Scene.of(self.layout, self.bacs, self.notes)

    def _repr_svg_(self) -> str:
        return self.layout._repr_svg_()
