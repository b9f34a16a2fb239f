"""A layout as SVG."""

from ..scene import Box, Layout
from . import svg
from .colours import label_ink, object_colour
from .picture import FILL_OPACITY, FRAME, PAPER, SIDE, picture


def layout_svg(layout: Layout, side: int = SIDE) -> str:
    """The boxes on white, `side` pixels on the long side. Each box and each label is a group with `data-node`."""
    width, height, font_size, marks = picture(layout, side)
    boxes, labels = [svg.rectangle(Box(0, 0, width, height), f'fill="{PAPER}" stroke="{FRAME}"')], []
    for node, name, box, label in marks:
        colour = object_colour(node)
        style = f'fill="{colour}" fill-opacity="{FILL_OPACITY}" stroke="{colour}" stroke-width="2"'
        boxes.append(f'<g data-node="{node}"><title>{svg.text(name)}</title>{svg.rectangle(box, style)}</g>')
        tag = svg.rectangle(label, f'fill="{colour}"') + svg.caption(label, name, font_size, label_ink(node))
        labels.append(f'<g data-node="{node}">{tag}</g>')
    title = "A layout of " + ", ".join(layout.graph.labels)
    return svg.document(Box(-1, -1, width + 2, height + 2), title, "".join(boxes + labels), "scene-layout")
