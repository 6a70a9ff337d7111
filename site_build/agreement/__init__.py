"""Holds what code gives in the browser against what the page shows."""
