"""The figures. Each function takes a Style and returns a Matplotlib Figure."""
