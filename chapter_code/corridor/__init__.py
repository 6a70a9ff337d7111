"""The corridor, in which value travels backwards."""
