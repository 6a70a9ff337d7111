"""What `textbook new` writes."""
