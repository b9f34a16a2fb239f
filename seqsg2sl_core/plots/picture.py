"""What a layout's picture holds, in pixels, for the SVG and the PNG to draw alike."""

from typing import NamedTuple

from ..errors import InputError
from ..rules import drawing_order
from ..scene import Box, Layout
from .labels import label_boxes, label_font_size

SIDE = 640  # a picture's long side, in pixels
PAPER, FRAME, INK = "#ffffff", "#c4c8cf", "#1f2430"
FILL_OPACITY = 0.16
MAX_BOXES = 400


class Mark(NamedTuple):
    """One object's box and label."""

    node: int
    name: str
    box: Box
    label: Box


class Picture(NamedTuple):
    width: int
    height: int
    font_size: float
    marks: list[Mark]  # back to front


def picture(layout: Layout, side: int = SIDE) -> Picture:
    if len(layout.boxes) > MAX_BOXES:
        raise InputError(f"the layout has {len(layout.boxes):,} boxes; a picture holds up to {MAX_BOXES}")
    longest = max(layout.width, layout.height)
    width, height = (max(round(length / longest * side), 1) for length in (layout.width, layout.height))
    scaled = layout.scaled(width, height)
    scaled = Layout(layout.graph, width, height, [visible(box, width, height) for box in scaled.boxes])
    font_size = max(label_font_size(scaled), 10)
    labels = label_boxes(scaled, font_size)
    marks = [Mark(node, layout.graph.labels[node], scaled.boxes[node], labels[node]) for node in drawing_order(layout)]
    return Picture(width, height, font_size, marks)


def visible(box: Box, width: float, height: float) -> Box:
    """The part of a box that a picture shows. A side beyond the canvas stays just out of sight."""
    left, right = sorted(min(max(x, -8), width + 8) for x in (box.x, box.x + box.w))
    top, bottom = sorted(min(max(y, -8), height + 8) for y in (box.y, box.y + box.h))
    return Box(left, top, right - left, bottom - top)
