"""A table of text, for a terminal or for Markdown."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    title: str  # may be empty
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def plain(self) -> str:
        return self._titled(["  ".join(cells).rstrip() for cells in self._padded()])

    def markdown(self) -> str:
        header, *rows = self._padded()
        rule = ["-" * len(cell) for cell in header]
        return self._titled([f"| {' | '.join(cells)} |" for cells in (header, rule, *rows)])

    def _padded(self) -> list[list[str]]:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return [list(map(str.ljust, line, widths)) for line in lines]

    def _titled(self, lines: list[str]) -> str:
        return "\n".join([self.title, "", *lines] if self.title else lines)
