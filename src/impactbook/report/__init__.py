"""Figures, numbers in prose, running the notebooks and building the book."""
