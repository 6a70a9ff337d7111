"""Worlds that have facts but no picture."""
