"""What a benchmark reports."""

from typing import NamedTuple


class Row(NamedTuple):
    """One measurement, and the baseline's if there is one."""

    measure: str
    ours: float
    baseline: float | None
    unit: str
    baseline_name: str = ""
