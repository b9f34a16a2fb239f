"""Scoring whole files. The command line and the page both come through `score_files`."""

from .files import SceneFile
from .report import Report, score_files

__all__ = ["Report", "SceneFile", "score_files"]
