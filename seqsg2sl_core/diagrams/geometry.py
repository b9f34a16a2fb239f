"""Measure all of a diagram's outlines at once.

Every measure belongs to the shape and not to how it is written: the first corner, the direction of travel, repeated
corners and corners along a side change nothing. The unit of length is the longer side of the box around all shapes,
whose centre is the origin, so the size of the image plays no part.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

HAIRLINE = 0.002  # added to lengths, which gives points and lines a finite logarithm and aspect


class Geometry(NamedTuple):
    """One row an element. An element with no outline is measured as a point at the origin."""

    has_shape: np.ndarray
    low: np.ndarray  # [n, 2], the bounding box
    high: np.ndarray
    centre: np.ndarray  # of the outline, as x + iy
    axis: np.ndarray  # the principal axis at angle a, as exp(2ia), scaled by how marked it is
    length: np.ndarray  # along the principal axis
    thickness: np.ndarray  # across it
    area: np.ndarray
    perimeter: np.ndarray

    @property
    def sides(self) -> np.ndarray:
        return self.high - self.low + HAIRLINE


def measure(outlines: Sequence[np.ndarray | None]) -> Geometry:
    has_shape = np.array([outline is not None for outline in outlines])
    shapes = [np.zeros((1, 2)) if outline is None else outline for outline in outlines]
    counts = np.array([len(shape) for shape in shapes])
    first = counts.cumsum() - counts
    points, drawn = np.concatenate(shapes), has_shape.repeat(counts)
    if drawn.any():
        near, far = points[drawn].min(0), points[drawn].max(0)
        points = (points - (near + far) / 2) / ((far - near).max() or 1) * drawn[:, None]
    following = np.arange(1, len(points) + 1)
    following[first + counts - 1] = first

    def total(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, first)

    # Points as complex numbers, from each shape's own first corner. A side runs from `middle - step / 2` by `step`.
    z = points[:, 0] + 1j * points[:, 1]
    local = z - z[first].repeat(counts)
    step = local[following] - local
    middle, side = local + step / 2, np.abs(step)
    perimeter = total(side)
    share = side / np.maximum(perimeter, 1e-12).repeat(counts)
    mean = total(share * middle)
    # Second moments of the outline: `spread` is the sum of its two principal variances, |`axis`| their difference.
    spread = total(share * (np.abs(middle) ** 2 + side**2 / 12)) - np.abs(mean) ** 2
    axis = total(share * (middle**2 + step**2 / 12)) - mean**2
    length, thickness = (np.sqrt(6 * np.maximum(spread + sign * np.abs(axis), 0)) + HAIRLINE for sign in (1, -1))
    return Geometry(
        has_shape,
        np.minimum.reduceat(points, first),
        np.maximum.reduceat(points, first),
        z[first] + mean,
        axis / (spread + HAIRLINE**2),
        length,
        thickness,
        np.abs(total((local.conj() * step).imag)) / 2 + HAIRLINE * (perimeter / 2 + HAIRLINE),
        perimeter + 4 * HAIRLINE,
    )
