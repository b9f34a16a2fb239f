"""Files in and out. Nothing here imports torch."""

from ..bacs.scenes import scene_replay
from .generators import gligen_arguments, lmd_text
from .networks import from_networkx, to_networkx
from .read import READ_FORMATS, parse_scenes, read_records, read_scenes
from .records import BadRecord
from .rows import graph_rows, graph_text, parse_rows
from .scene_json import scene_from_json, scene_to_json
from .typed import parse_graph
from .write import WRITE_FORMATS, write_scenes

__all__ = [
    "READ_FORMATS", "WRITE_FORMATS", "BadRecord", "from_networkx", "gligen_arguments", "graph_rows", "graph_text",
    "lmd_text", "parse_graph", "parse_rows", "parse_scenes", "read_records", "read_scenes", "scene_from_json",
    "scene_replay", "scene_to_json", "to_networkx", "write_scenes",
]  # fmt: skip
