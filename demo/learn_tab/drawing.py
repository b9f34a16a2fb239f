"""What the lessons and the exercises both draw: words as chips, and a reference behind a layout."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from seqsg2sl_core.bacs import GRID, Step
from seqsg2sl_core.player import picture, playback
from seqsg2sl_core.plots import object_colour
from seqsg2sl_core.scene import Layout, SceneGraph

Json = dict[str, Any]
_Position = Annotated[int, Field(ge=0, lt=GRID)]
_Size = Annotated[int, Field(ge=1, le=GRID)]
Cells = tuple[_Position, _Position, _Size, _Size]


def chip(text: object, node: int | None = None) -> Json:
    """A word in the colour of its object."""
    return {"text": str(text)} | ({} if node is None else {"node": node, "colour": object_colour(node)})


def word_chips(steps: Sequence[Step]) -> list[Json]:
    return [chip(step.word, step.brick.node if step.brick else None) for step in steps]


def measures(graph: SceneGraph, brick: Sequence[Step]) -> list[Json]:
    """An arrow for each of the four numbers of a brick's five steps, drawn on its finished box."""
    finished = playback(graph, [step._replace(box=brick[-1].box) for step in brick])
    return [{"arrow": step["arrow"], "text": step["word"]} for step in finished["steps"][1:]]


def outlines(reference: Layout, labelled: bool = False) -> list[Json]:
    """A reference's boxes as dashed decoration."""
    return [
        box | {"key": f"reference {box['node']}", "dashed": True, "label": box["label"] if labelled else None}
        for box in picture(reference)["boxes"]
    ]


def over(reference: Layout, layout: Layout) -> Json:
    """The picture of a layout, with its reference behind it."""
    shown = picture(layout)
    return shown | {"boxes": outlines(reference) + shown["boxes"]}
