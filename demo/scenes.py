"""Scenes as the page and the HTTP API carry them: JSON, or text for a graph, within the size limit."""

from seqsg2sl_core.formats import parse_graph, scene_from_json, scene_to_json
from seqsg2sl_core.scene import Layout, Scene, check_size

from .tab import Json


def scene_of(given: str | Json) -> Scene:
    scene = Scene(parse_graph(given)) if isinstance(given, str) else scene_from_json(given)
    check_size(scene.graph)
    return scene


def layout_of(scene: Json) -> Layout:
    return scene_of(scene).layout


def layout_json(layout: Layout) -> Json:
    return scene_to_json(Scene.of(layout))
