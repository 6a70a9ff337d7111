"""Reading a page into typed nodes that keep their source and place."""
