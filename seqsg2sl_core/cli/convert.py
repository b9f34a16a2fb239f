"""`seqsg2sl convert`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from ..errors import InputError
from ..scene import Scene
from . import streams

if TYPE_CHECKING:
    from ..formats.records import Record


def convert(
    scenes: Annotated[str | None, Argument(metavar="SCENES", help="A file of graphs or layouts, or -.")] = None,
    text: streams.Text = None,
    source_format: streams.From = None,
    format: streams.Format = None,
    output: streams.Output = "-",
    size: streams.Size = None,
    prompt: streams.Prompt = None,
    background: streams.Background = None,
    keep_going: streams.KeepGoing = False,
) -> None:
    """Write graphs or layouts in another format. No model runs."""
    from ..formats.write import output_format

    format, canvas = output_format(output, format), streams.parse_size(size)
    name, records = streams.source(scenes, text, source_format)

    def converted() -> "Iterator[Record]":
        for number, record in enumerate(records, 1):
            try:
                yield streams.resized(record, canvas) if isinstance(record, Scene) else record
            except InputError as error:
                yield streams.failed(name, number, record, error)

    streams.deliver(converted(), output, format, keep_going, prompt, background)
