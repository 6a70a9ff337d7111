"""Measurements of this project beside a baseline, in the same run."""
