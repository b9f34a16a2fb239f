"""Scripts to run by hand from the project's folder, as `python -m tests.benchmarks.NAME`. Each uses one thread."""

import os

os.environ["OMP_NUM_THREADS"] = "1"
