"""Packs Pyodide, NumPy and a book's code for the browser, and tries the code there."""
