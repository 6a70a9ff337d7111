"""What the features' scripts and styles share, and the bundler."""
