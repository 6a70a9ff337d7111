"""Tables that the book's facts compute."""
