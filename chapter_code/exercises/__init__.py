"""The exercises. Each file holds a solution, a starter and the checks."""
