"""The baseline's boxes, encoded as BACS."""

from collections.abc import Sequence

from ...bacs import grid_for, imgar_for, snap_box
from ...scene import Box
from ..decoder import Decoder
from ..request import Draft, Options, Request

_IMGAR = imgar_for(4 / 3)  # the network predicts no canvas, so it gets the usual one


class GcnDecoder(Decoder):
    NAMES = ("direct",)

    def decode(self, requests: Sequence[Request], options: Options, count: int) -> list[list[Draft]]:
        corners, drafts = iter(self.network([request.known for request in requests]).tolist()), []
        for request in requests:
            imgar = _IMGAR if request.imgar is None else request.imgar
            boxes = []
            for node in range(len(request.graph.objects)):
                x0, y0, x1, y1 = next(corners)
                box = snap_box(Box(x0, y0, x1 - x0, y1 - y0), (1, 1), grid_for(imgar))
                boxes.append(request.completed(node, box))
            drafts.append([Draft(request.words(imgar, boxes))])
        return drafts


DECODER = GcnDecoder
