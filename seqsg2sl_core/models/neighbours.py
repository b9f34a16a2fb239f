"""neighbours.json: the ordinary words beyond a vocabulary, and the known word nearest to each."""

import json
from collections.abc import Mapping
from pathlib import Path

from ..errors import InputError
from ..files import read_json, write_text


def read_neighbours(path: Path) -> dict[str, dict[str, str]]:
    """On disk, each known word lists the words that it stands in for."""
    try:
        return {
            kind: {word: known for known, words in groups.items() for word in words.split("|")}
            for kind, groups in read_json(path).items()
        }
    except AttributeError:
        raise InputError(f"{path}: not a table of neighbours") from None


def write_neighbours(path: Path, neighbours: Mapping[str, Mapping[str, str]]) -> None:
    grouped: dict[str, dict[str, list[str]]] = {kind: {} for kind in neighbours}
    for kind, table in neighbours.items():
        for word, known in sorted(table.items()):
            grouped[kind].setdefault(known, []).append(word)
    joined = {kind: {known: "|".join(words) for known, words in groups.items()} for kind, groups in grouped.items()}
    write_text(path, json.dumps(joined, indent=0, sort_keys=True) + "\n")
