"""From the shapes of a diagram and their links to what each part is and what kind of diagram it is.

Reading and classifying need only numpy. `train` and `paper` need the `diagrams` extra, and load only when imported.
"""

from .ai2d import diagram_from_json
from .classifier import UNKNOWN, DiagramClassifier, Prediction
from .dataset import Sample, read_dataset, read_diagram
from .diagram import ELEMENT_TYPES, Diagram

__all__ = [
    "ELEMENT_TYPES", "UNKNOWN", "Diagram", "DiagramClassifier", "Prediction", "Sample",
    "diagram_from_json", "read_dataset", "read_diagram",
]  # fmt: skip
