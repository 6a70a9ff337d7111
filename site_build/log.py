"""Where the generator reports its progress. MkDocs shows any logger under its own name."""

import logging

log = logging.getLogger("mkdocs.plugins.textbook")
