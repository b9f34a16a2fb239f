"""The models, behind one Translator. Torch loads with the first model, not with this package."""

from .checkpoint import available_models
from .translation import Translation
from .translator import Translator, UnalignedError

__all__ = ["Translation", "Translator", "UnalignedError", "available_models"]
