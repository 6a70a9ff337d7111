"""Matplotlib figures, drawn at build time."""
