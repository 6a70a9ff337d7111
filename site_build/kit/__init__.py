"""What a book's own code imports. It runs in the browser too, so it stays light."""

from site_build.kit.actions import (
    Again,
    Copy,
    Download,
    Key,
    Stroke,
    action,
    clickable,
    handle,
    keys,
    pad,
)
from site_build.kit.fields import Choice, Integer, Number, Refusal, Slider, Stops, Text, Toggle
from site_build.kit.html import (
    Attributes,
    Child,
    Html,
    join,
    readouts,
    shade,
    spoken,
    svg,
    table,
    tag,
)
from site_build.kit.numerals import compact, counted, decimals_apart, fixed, scientific
from site_build.kit.plot import Axis, Plot, Point, legend, line_plot
from site_build.kit.widget import Step, Widget

__all__ = [
    "Again", "Attributes", "Axis", "Child", "Choice", "Copy", "Download", "Html", "Integer", "Key",
    "Number", "Plot", "Point", "Refusal", "Slider", "Step", "Stops", "Stroke", "Text", "Toggle",
    "Widget", "action", "clickable", "compact", "counted", "decimals_apart", "fixed", "handle",
    "join", "keys", "legend", "line_plot", "pad", "readouts", "scientific", "shade", "spoken",
    "svg", "table", "tag",
]  # fmt: skip
