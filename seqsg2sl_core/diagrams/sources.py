"""The files in folders and zips, found alike."""

import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple

from ..errors import InputError
from .ai2d import parse_json

NO_ANNOTATIONS = "no AI2D annotations (files named N.png.json) here"


class File(NamedTuple):
    """A file on disk or in a zip."""

    path: PurePath
    open: Callable[[], IO[bytes]]

    @classmethod
    def at(cls, path: Path) -> "File":
        return cls(path, lambda: path.open("rb"))

    @property
    def is_annotation(self) -> bool:
        return self.path.name.endswith(".png.json") and self.path.parent.name != "questions"

    @property
    def is_rst(self) -> bool:
        return self.path.parent.name == "ai2d-rst"

    def json(self) -> Any:
        try:
            with self.open() as stream:
                return parse_json(stream.read())
        except OSError as error:
            raise InputError(error.strerror or str(error)) from None
        except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise InputError(f"cannot be unzipped ({error})") from None


def files_in(path: Path) -> Iterator[File]:
    """The file itself, or the files of a zip, or those under a folder and in the zips at its top."""
    if path.is_dir():
        for child in sorted(path.rglob("[!.]*")):
            if child.is_file() and (child.suffix.lower() != ".zip" or child.parent == path):
                yield from files_in(child)
    elif path.suffix.lower() == ".zip":
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile:
            raise InputError(f"{path}: not a zip file, or one that was cut short") from None
        for member in archive.infolist():
            if not member.is_dir() and not PurePath(member.filename).name.startswith("."):
                yield File(path / member.filename, partial(archive.open, member))
    else:
        yield File.at(path)


def annotations_in(name: str) -> list[tuple[str, File]]:
    """The file itself, or standard input for `-`, or the AI2D annotations of a folder or a zip, each by name."""
    path = Path(name)
    if name == "-":
        return [(name, File(path, lambda: sys.stdin.buffer))]
    if not path.is_dir() and path.suffix.lower() != ".zip":
        return [(name, File.at(path))]
    if not (found := [(str(file.path), file) for file in files_in(path) if file.is_annotation and not file.is_rst]):
        raise InputError(f"{name}: {NO_ANNOTATIONS}")
    return found
