"""The user's work, as the page holds it and as links store it. A stored field keeps its name and meaning."""

from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

from seqsg2sl_core.scene import MAX_OBJECTS, MAX_RELATIONSHIPS

Row = tuple[str, str, str] | tuple[str]
_Text = Annotated[str, Field(max_length=100_000)]
_Side = Annotated[FiniteFloat, Field(gt=0)]


class Work(BaseModel):
    rows: list[Row] = Field([], max_length=2 * (MAX_OBJECTS + MAX_RELATIONSHIPS))
    text: _Text | None = None  # outranks `rows`
    id: str | int | None = None
    model: str | None = None
    decoder: str | None = None
    aspect: _Side | None = None
    seed: int = Field(0, ge=0, lt=2**31)
    loose: bool = False
    pins: list[tuple[str, tuple[FiniteFloat, FiniteFloat, _Side, _Side]]] = Field([], max_length=MAX_OBJECTS)
    grid: tuple[_Side, _Side] | None = None  # the canvas that the pins are on
    prefix: _Text | None = None
    bacs: _Text | None = None  # the words last shown
    replay: bool = False  # run `bacs` as it is, and ask no model
    draft: _Text | None = None
