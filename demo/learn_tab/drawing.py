"""What the lessons and the exercises both draw: words as chips, and a reference behind a layout."""

from collections.abc import Sequence
from math import dist
from typing import Annotated

from pydantic import Field

from seqsg2sl_core.bacs import GRID, Step
from seqsg2sl_core.player import picture
from seqsg2sl_core.plots import object_colour
from seqsg2sl_core.scene import Layout

from ..tab import Json

_NEAR = 4  # cells

_Position = Annotated[int, Field(ge=0, lt=GRID)]
_Size = Annotated[int, Field(ge=1, le=GRID)]
Cells = tuple[_Position, _Position, _Size, _Size]


def chip(text: object, node: int | None = None) -> Json:
    """A word in the colour of its object."""
    return {"text": str(text)} | ({} if node is None else {"node": node, "colour": object_colour(node)})


def word_chips(steps: Sequence[Step]) -> list[Json]:
    return [chip(step.word, step.brick.node if step.brick else None) for step in steps]


def arrows(played: Sequence[Json]) -> list[Json]:
    """Marks for the distances that some steps of a playback measure."""
    return [{"arrow": step["arrow"], "text": step["word"]} for step in played]


def outlines(reference: Layout) -> list[Json]:
    """A reference's boxes as dashed decoration."""
    return [box | {"key": f"reference {box['node']}", "dashed": True} for box in picture(reference)["boxes"]]


def over(reference: Layout, layout: Layout) -> Json:
    """The picture of a layout, with its reference behind it. A reference box is named once its own has left it."""
    shown, behind = picture(layout), outlines(reference)
    for box in behind:
        apart = dist(box["box"].centre, layout.boxes[box["node"]].centre) > _NEAR
        box |= {"label": f"{box['label']} (ref.)" if apart else None, "rank": len(behind) + box["node"]}
    return shown | {"boxes": behind + shown["boxes"]}
