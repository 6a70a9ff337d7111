"""What the pages say about the lake."""
