"""A script and all that it uses as one file, with its output, its notebook and the zip."""
