"""What needs MkDocs, beside `plugin.py`."""
