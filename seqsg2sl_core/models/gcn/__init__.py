"""The baseline: the layout network of sg2im (Johnson, Gupta and Fei-Fei, 2018)."""
