"""The textbook generator. The browser imports this package too, so it imports nothing."""
