"""A file of predictions against files of references, as a corpus."""

from typing import Annotated

import numpy as np
from pydantic import Field

from seqsg2sl_core.scene import BoxFormat
from seqsg2sl_core.scoring import SceneFile, score_files

from ..limits import MAX_REFERENCES
from ..scenes import layout_json
from ..tab import Json
from ..transfer import Upload

BINS = 10


def score_two_files(
    predicted: Upload,
    references: Annotated[list[Upload], Field(max_length=MAX_REFERENCES)],
    iou: float = 0.5,
    box_format: BoxFormat = "xywh",
) -> Json:
    """What `seqsg2sl score --json` prints, its notes, and a histogram with one scene from each bar.

    Zeros have a bar of their own, as most scenes score exactly 0.
    """
    file = _read(predicted, box_format)
    report = score_files(file, [_read(upload) for upload in references], [iou])
    places = np.ceil(np.array(report.results[0].scores) * BINS - 1e-9).astype(int)
    bars = []
    for place in range(BINS + 1):
        members = np.flatnonzero(places == place).tolist()
        bar: Json = {"label": f"{(place - 1) / BINS:g}–{place / BINS:g}" if place else "0", "count": len(members)}
        for index in members:
            if layout := report.predicted[index]:
                truth = [layout_json(reference) for reference in report.references[index]]
                bar["example"] = {
                    "title": file.place(index),
                    "scene": layout_json(layout),
                    "references": [{"title": up.name, "scene": s} for up, s in zip(references, truth, strict=True)],
                }
                break
        bars.append(bar)
    return {"report": report.to_json(), "notes": report.notes, "bars": bars}


def _read(upload: Upload, box_format: BoxFormat = "xywh") -> SceneFile:
    with upload.saved() as path:
        return SceneFile.read(path, name=upload.name, box_format=box_format)
