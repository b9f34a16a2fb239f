"""The project's own files. One that is written appears whole or not at all."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import InputError


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which replaces `path` once the block ends without an error."""
    if path.exists() and not (path.is_file() or path.is_dir()):  # a pipe or a device cannot be replaced
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(4).hex()}.{path.name}")
    try:
        draft.touch()
        mode = (path if path.is_file() else draft).stat().st_mode  # a writer may make the draft anew, and private
        yield draft
        draft.chmod(mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8")


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError, FileNotFoundError) as error:
        raise InputError(f"{path}: missing, cut short or not JSON ({error})") from None
