"""The book's Python as text: found, parsed and cut without being run."""
