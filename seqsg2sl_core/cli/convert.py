"""`seqsg2sl convert`."""

from typing import Annotated

from typer import Argument

from . import streams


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
    converted = streams.mapped(name, records, lambda scene: streams.resized(scene, canvas))
    streams.deliver(converted, output, format, keep_going, prompt, background)
