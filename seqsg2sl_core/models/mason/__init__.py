"""`mason`, the default model: a graph encoder, a distribution over BACS words, and a planner that aims at SLEU."""
