"""How fast a Run goes."""

from site_build.kit import Again


def quickening(step: int, first: float, ratio: float = 0.85, least: float = 0.03) -> Again:
    """Slow while there is much to see: each wait is `ratio` times the last, down to `least`."""
    return Again(round(max(first * ratio**step, least), 2))
