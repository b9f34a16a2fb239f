"""Brick-action code segments: graph -> fragments, layout -> words, words -> steps -> layout."""

from .encode import encode, snap, snap_box, spell
from .execute import Insight, Replay, Step, execute, walk
from .fragments import Brick, bricks, fragments, node_sequence
from .narrate import narrate
from .words import ASPECTS, GRID, Word, grid_for, imgar_for, offset_word, parse_words

__all__ = [
    "ASPECTS", "GRID", "Brick", "Insight", "Replay", "Step", "Word", "bricks", "encode", "execute", "fragments",
    "grid_for", "imgar_for", "narrate", "node_sequence", "offset_word", "parse_words", "snap", "snap_box", "spell",
    "walk",
]  # fmt: skip
