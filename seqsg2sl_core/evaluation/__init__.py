"""Systems, measured on a corpus's benchmark and compared in one run."""
