"""The page that lists a reader's saved work."""
