import io
import json
import sys
from random import Random
from typing import NamedTuple

import pytest

from seqsg2sl_core.cli import main
from seqsg2sl_core.data.own_scenes import prepare_scenes


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def scenes(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Run `seqsg2sl` in this process, in an empty folder. `stdin` is text, or records to write as JSON Lines."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        text = stdin if isinstance(stdin, str) else "\n".join(map(json.dumps, stdin))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        monkeypatch.setattr(sys, "argv", ["seqsg2sl", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def invented_scenes(tmp_path_factory):
    """A file of scenes in words that no model knows: a small glorp, high above a wide zib."""
    random, path = Random(0), tmp_path_factory.mktemp("invented") / "scenes.jsonl"
    scenes = [
        {
            "id": f"scene-{number}",
            "objects": ["glorp", "zib", "man"],
            "relationships": [[0, "fleems", 1], [2, "on", 1]][: 1 + number % 2],
            "width": 400,
            "height": 300,
            "boxes": [[160 + random.randrange(20), 10, 60, 50], [0, 220, 400, 80], [40, 110, 50, 130]],
        }
        for number in range(40)
    ]
    path.write_text("\n".join(map(json.dumps, scenes)))
    return path


@pytest.fixture(scope="session")
def invented_corpus(invented_scenes):
    return prepare_scenes({"train": [invented_scenes]}, invented_scenes.parent / "corpus")
