"""What the pages say about each topic, computed. facts.py gathers the names.

This file imports nothing, so that an edit to one topic redraws only the figures that use it.
"""
