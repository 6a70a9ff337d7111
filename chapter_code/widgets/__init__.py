"""The chapter's widgets, and the drawing code that they share."""
