"""The fact-check: the numbers and claims in the prose, against the code."""
