"""The lake's figures, and the diagrams of the ideas that it teaches."""
