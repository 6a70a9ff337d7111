"""What a book's own code imports. It runs in the browser too, so it stays light."""
