"""All that needs MkDocs or Zensical."""
