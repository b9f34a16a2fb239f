"""The experiments of "Classifying Diagrams and Their Parts using Graph Neural Networks"."""
