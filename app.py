"""Open the studio in a browser: `python app.py --help` lists the options."""

import sys

from seqsg2sl_core.cli import main

if __name__ == "__main__":
    sys.argv.insert(1, "app")
    main()
