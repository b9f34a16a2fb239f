"""Which words may come next, so that the output aligns, names the right classes and stays inside the canvas."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ...bacs import ASPECTS, GRID, Word, bricks, grid_for, parse_words
from ...bacs.words import SIDE_TYPES
from ..request import Request
from .network import END, PaperNetwork


class WordTable:
    """The target vocabulary as arrays: each word's type, and its value with an offset's sign."""

    def __init__(self, network: PaperNetwork) -> None:
        self.words = [Word("")] * (END + 1) + list(parse_words(" ".join(network.target_words[END + 1 :])))
        self.ids = {word: index for index, word in enumerate(self.words)}
        self.value = torch.tensor([word.cells for word in self.words])
        self.grids = torch.tensor([grid_for(imgar) for imgar in range(ASPECTS)])
        self.aspects = self._of("imgar")
        self.subject = [self._of(kind) for kind in SIDE_TYPES]
        relative = [self._of("ixp", "ixn"), self._of("iyp", "iyn"), *self.subject[2:]]
        self.object = self.subject if network.config.absolute else relative
        self.offsets = relative[0] | relative[1]

    def _of(self, *types: str) -> Tensor:
        return torch.tensor([word.type in types and (word.value > 0 or word.type[-1] != "n") for word in self.words])


class Masks:
    """For graphs with equal numbers of relationships, each with `beam` rows in a row."""

    def __init__(self, table: WordTable, requests: Sequence[Request], beam: int) -> None:
        self.table, self.length = table, 1 + 10 * len(requests[0].graph.relationships)
        forced = torch.full((len(requests), self.length + 1), -1)  # a word's id
        sides = torch.full_like(forced, -1)  # a position or a size
        forced[:, -1] = END
        for row, request in enumerate(requests):
            if request.imgar is not None:
                forced[row, 0] = table.ids[Word("imgar", request.imgar)]
            for index, brick in enumerate(bricks(request.graph)):
                forced[row, 1 + 5 * index] = table.ids[Word("c", name=request.known.objects[brick.node])]
                if given := request.given.get(brick.node):
                    sides[row, 2 + 5 * index : 2 + 5 * index + len(given)] = torch.tensor(given)
            for position, step in enumerate([step for step in request.prefix if step.brick], 1):
                if step.word.type != "c":
                    forced[row, position] = table.ids[step.word]
        self.forced, self.sides = forced.repeat_interleave(beam, 0), sides.repeat_interleave(beam, 0)

    def allowed(self, written: Tensor) -> Tensor:
        """The words so far [rows, t] -> [rows, words]."""
        table, position = self.table, written.shape[1]
        forced = self.forced[:, position, None]
        only = torch.arange(len(table.words)) == forced
        side, is_object = (position - 1) % 5 - 1, (position - 1) % 10 >= 5
        if position == 0 or side < 0:
            return torch.where(forced < 0, table.aspects, only)

        def start(words: Tensor, at: int) -> Tensor:
            """Where those words at that position put the corner."""
            return table.value[words] + (
                table.offsets[words] * table.value[written[:, at - 5, None]] if is_object else 0
            )

        cells = table.grids[table.value[written[:, 0]].clamp(0, ASPECTS - 1), side % 2, None]
        if side < 2:
            values = start(torch.arange(len(table.words))[None], position)
            fits = (values >= 0) & (values < cells)
        else:
            values = table.value[None]
            fits = values <= (cells - start(written[:, position - 2, None], position - 2)).clamp(1, GRID)
        fits = fits & (table.object if is_object else table.subject)[side]
        pinned = fits & (values == self.sides[:, position, None])
        return torch.where(forced < 0, torch.where(pinned.any(1, keepdim=True), pinned, fits), only)
