"""Files in and out. Nothing here imports torch."""

from .networks import from_networkx, to_networkx
from .read import READ_FORMATS, parse_scenes, read_records, read_scenes
from .records import BadRecord
from .rows import graph_rows, graph_text, parse_rows
from .scene_json import scene_from_json, scene_to_json
from .typed import parse_graph

__all__ = [
    "READ_FORMATS", "BadRecord", "from_networkx", "graph_rows", "graph_text",
    "parse_graph", "parse_rows", "parse_scenes", "read_records",
    "read_scenes", "scene_from_json", "scene_to_json", "to_networkx",
]  # fmt: skip
