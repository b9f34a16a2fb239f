"""WordNet 3's database files: which words are nouns and verbs, what a noun means, and what it is a kind of."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError

THINGS = {5, 6, 8, 13, 17, 18, 20}  # the files of animals, artifacts, body parts, food, nature, people and plants
ANIMALS, PEOPLE = 5, 18


class Sense(NamedTuple):
    lemma: str
    file: int
    parents: list[str]
    gloss: str
    ordinary: bool  # neither a proper name nor an insult


class WordNet:
    def __init__(self, folder: Path) -> None:
        if not (folder / "data.noun").is_file():
            raise InputError(f"{folder}: has no data.noun; give the folder of WordNet 3's database files")
        self.senses = dict(map(_sense, _records(folder / "data.noun")))  # of nouns, by key
        self.verbs = [word for word, _ in _index(folder / "index.verb")]
        self.nouns = {word: key for word, keys in _index(folder / "index.noun") if (key := self._usual(word, keys))}

    def kinds(self, key: str | None) -> set[str]:
        """A sense, and all that it is a kind of."""
        return {key}.union(*map(self.kinds, self.senses[key].parents)) if key else set()

    def _usual(self, word: str, keys: list[str]) -> str | None:
        """Of a word's first senses, prefer a thing, then one that it is the main word for, then an animal."""

        def fit(key: str) -> tuple[bool, bool, bool]:
            sense = self.senses[key]
            return sense.file in THINGS, sense.lemma == word, sense.file == ANIMALS

        return max([key for key in keys if self.senses[key].ordinary][:4], key=fit, default=None)


def _records(path: Path) -> Iterator[str]:
    return (line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" "))


def _index(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each word with its senses, commonest first."""
    for fields in map(str.split, _records(path)):
        yield fields[0].replace("_", " "), fields[-int(fields[2]) :]


def _sense(record: str) -> tuple[str, Sense]:
    head, _, gloss = record.partition(" | ")
    key, file, *rest = head.split()
    parents = [rest[index + 1] for index, field in enumerate(rest) if field == "@"]
    ordinary = "@i" not in rest and not re.search("offensive|slur|obscene|disparaging|derogatory", gloss)
    return key, Sense(rest[2].replace("_", " ").lower(), int(file), parents, gloss.split(";")[0], ordinary)
