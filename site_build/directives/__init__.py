"""The things that an author can place in a page, one module each."""
