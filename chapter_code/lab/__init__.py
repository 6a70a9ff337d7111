"""The backup lab."""
