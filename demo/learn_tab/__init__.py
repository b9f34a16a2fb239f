"""The Learn tab: lessons on the real executor, model and metric; checked exercises; and a page for teachers."""

from seqsg2sl_core.bacs.words import VALUES

from ..examples import examples
from ..scenes import layout_json
from ..sleu_tab import WIDGETS
from ..tab import Settings, Tab, beside
from . import choosing, classroom, stages
from .exercise import built_in

_FILES = """tab.html tab.css parts.js notebook.js stages.js choosing.js lesson.js answering.js exercise.js teacher.js
    start.js"""
STAGES = (
    stages.fragments, stages.bricks, stages.relative, stages.merging, choosing.choosing, stages.scoring,
    choosing.guessing,
)  # fmt: skip
_CLASSROOM = (
    classroom.pose, classroom.check, classroom.hand_in, classroom.references, classroom.draft,
    classroom.make_exercise, classroom.read_exercise,
)  # fmt: skip


def tab(settings: Settings) -> Tab:
    data = {
        "lessons": stages.lessons(),
        "ranges": {kind: (values[0], values[-1]) for kind, values in VALUES.items()},
        "graphs": choosing.GRAPHS,
        "samples": choosing.SAMPLES,
        "exercises": [exercise.to_json() for exercise in built_in().values()],
        "defaults": {kind: task.model_dump() for kind, task in classroom.DEFAULTS.items()},
        "examples": [(example.title, layout_json(example.reference)) for example in examples().values()],
    }
    files = [*WIDGETS, *beside(__file__, _FILES)]
    return Tab("learn", "Learn", files, data, light=[*STAGES, *_CLASSROOM])
