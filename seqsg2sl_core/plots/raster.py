"""Layouts as Pillow images: one alone, or many on a contact sheet."""

import math
import textwrap
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFont

from ..errors import InputError
from ..scene import Box, Layout
from .colours import label_ink, object_colour
from .labels import shortened
from .picture import FILL_OPACITY, FRAME, INK, PAPER, picture

MAX_SHEET = 400  # layouts


@lru_cache(maxsize=32)
def font(size: int) -> ImageFont.FreeTypeFont:
    """DejaVu Sans, which matplotlib ships. It is found without importing matplotlib, which takes half a second."""
    package = Path(find_spec("matplotlib").origin).parent  # type: ignore[union-attr, arg-type]
    return ImageFont.truetype(package / "mpl-data/fonts/ttf/DejaVuSans.ttf", size, layout_engine=ImageFont.Layout.BASIC)


def draw_box(draw: ImageDraw.ImageDraw, box: Box, node: int, line: int) -> None:
    colour = ImageColor.getrgb(object_colour(node))
    draw.rectangle(_corners(box), fill=(*colour, round(255 * FILL_OPACITY)), outline=colour, width=line)


def draw_label(draw: ImageDraw.ImageDraw, label: Box, node: int, name: str, font_size: float) -> None:
    draw.rectangle(_corners(label), fill=object_colour(node))
    draw.text(label.centre, shortened(name), label_ink(node), font(round(font_size * 0.95)), anchor="mm")


def _corners(box: Box) -> tuple[int, int, int, int]:
    left, top = round(box.x), round(box.y)
    return left, top, max(round(box.x + box.w) - 1, left), max(round(box.y + box.h) - 1, top)


def layout_image(layout: Layout, side: int = 1024) -> Image.Image:
    """The boxes on white, `side` pixels on the long side."""
    width, height, font_size, marks = picture(layout, side)
    image = Image.new("RGB", (width, height), PAPER)
    draw = ImageDraw.Draw(image, "RGBA")
    draw.rectangle((0, 0, width - 1, height - 1), outline=FRAME)
    for mark in marks:
        draw_box(draw, mark.box, mark.node, max(round(side / 320), 2))
    for mark in marks:
        draw_label(draw, mark.label, mark.node, mark.name, font_size)
    return image


def contact_sheet(layouts: Sequence[Layout], *, columns: int | None = None, side: int = 300) -> Image.Image:
    """Many layouts in a grid, each `side` pixels long, over its triplets."""
    if not 0 < len(layouts) <= MAX_SHEET:
        raise InputError(f"a contact sheet holds from 1 to {MAX_SHEET} layouts, not {len(layouts):,}")
    columns = columns or math.ceil(math.sqrt(len(layouts)))
    tiles = [layout_image(layout, side) for layout in layouts]
    gap, across, down = 10, max(tile.width for tile in tiles), max(tile.height for tile in tiles)
    pitch = (across + gap, down + 46 + gap)
    sheet = Image.new("RGB", (columns * pitch[0] + gap, math.ceil(len(tiles) / columns) * pitch[1] + gap), PAPER)
    draw = ImageDraw.Draw(sheet)
    for index, (tile, layout) in enumerate(zip(tiles, layouts, strict=True)):
        x, y = gap + index % columns * pitch[0], gap + index // columns * pitch[1]
        sheet.paste(tile, (x, y))
        lines = textwrap.fill(_triplets(layout), max(across // 6, 8), max_lines=3, placeholder=" …")
        draw.multiline_text((x, y + tile.height + 3), lines, INK, font(11), spacing=2)
    return sheet


def _triplets(layout: Layout) -> str:
    graph = layout.graph
    related = [f"{graph.labels[s]} {predicate} {graph.labels[o]}" for s, predicate, o in graph.relationships]
    return "; ".join(related + [graph.labels[node] for node in graph.lone_objects])
