"""The studio: a Gradio page with one package a tab."""
