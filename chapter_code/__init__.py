"""Everything in the chapter that is about dynamic programming."""
