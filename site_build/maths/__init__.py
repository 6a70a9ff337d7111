"""TeX: reading it without Node, and typesetting it with KaTeX."""
