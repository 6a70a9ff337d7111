"""The worlds that a reader builds."""
