"""Pictures of graphs and layouts. networkx and Pillow load when a picture first needs them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .colours import PALETTE, label_ink, object_colour
from .graph import graph_svg
from .labels import label_boxes, label_font_size, shortened
from .layout import layout_svg

if TYPE_CHECKING:
    from .animation import steps_gif
    from .arrange import graph_positions
    from .raster import contact_sheet, layout_image

__all__ = [
    "PALETTE", "contact_sheet", "graph_positions", "graph_svg", "label_boxes", "label_font_size", "label_ink",
    "layout_image", "layout_svg", "object_colour", "shortened", "steps_gif",
]  # fmt: skip

_LAZY = {
    "contact_sheet": ".raster",
    "graph_positions": ".arrange",
    "layout_image": ".raster",
    "steps_gif": ".animation",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)
