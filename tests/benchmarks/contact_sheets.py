"""Contact sheets of everyday graphs, one for each decoder, to judge layouts by eye.

python -m tests.benchmarks.contact_sheets FOLDER [MODEL] [DECODER...]
"""

import sys
from pathlib import Path

from seqsg2sl_core import Translator, parse_graph
from seqsg2sl_core.plots.raster import contact_sheet

HERE = Path(__file__).parent

if __name__ == "__main__":
    folder, translator = Path(sys.argv[1]), Translator.load(*sys.argv[2:3])
    lines = [
        line
        for path in (HERE.parent / "models/relations.txt", HERE / "everyday.txt")
        for line in path.read_text().splitlines()
    ]
    folder.mkdir(parents=True, exist_ok=True)
    for decoder in sys.argv[3:] or [*translator.decoders, "loose"]:
        options = {"loose": True} if decoder == "loose" else {"decoder": decoder}
        layouts = [translator.translate(parse_graph(line), **options).layout.scaled(4, 3) for line in lines]
        contact_sheet(layouts, columns=7, side=270).save(folder / f"{decoder}.png")
