import json
import sys
from random import Random
from types import SimpleNamespace

import pytest

from seqsg2sl_core.cli import main
from seqsg2sl_core.data.own_scenes import prepare_scenes


@pytest.fixture
def command(monkeypatch, capsys):
    """Run `seqsg2sl` in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["seqsg2sl", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code or 0, out=out, err=err)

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
