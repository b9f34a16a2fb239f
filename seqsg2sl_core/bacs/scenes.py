"""The words that stand behind a scene."""

import math

from ..errors import InputError
from ..scene import Layout, Scene
from .encode import encode
from .execute import Replay, execute


def run_words(scene: Scene) -> Replay:
    """Execute a scene's own words on its graph."""
    if scene.bacs is None:
        raise InputError('the scene has no "bacs" to replay')
    try:
        return execute(scene.bacs, scene.graph)
    except InputError:
        if scene.graph.relationships or (replay := execute(scene.bacs)).layout.graph.classes != scene.graph.classes:
            raise
        return replay  # they were first run without a graph, so each brick is an object


def scene_replay(scene: Scene) -> Replay:
    """The scene's own words, unless it has none or its boxes were changed since: then its boxes, encoded."""
    if scene.bacs is not None:
        if not scene.boxes:
            return run_words(scene)
        try:
            if _same_boxes((replay := run_words(scene)).layout, scene.layout):
                return replay
        except InputError:
            pass  # the graph was changed since
    return execute(encode(scene.layout), scene.graph)


def _same_boxes(cells: Layout, layout: Layout) -> bool:
    pairs = zip(cells.boxes, layout.scaled(cells.width, cells.height).boxes, strict=True)
    return all(math.dist(*pair) < 0.1 for pair in pairs)
