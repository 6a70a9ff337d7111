"""Zensical runs no plugin of ours. So it builds a prepared copy, and we finish what it wrote."""
