"""Corpora: scenes with real boxes, prepared for training and evaluation."""

from .corpus import SPLITS, Corpus

__all__ = ["SPLITS", "Corpus"]
