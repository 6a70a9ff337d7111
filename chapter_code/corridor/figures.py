"""The corridor's figure."""

from matplotlib.figure import Figure

from chapter_code.common.drawing import arrow, canvas, label, tile
from chapter_code.corridor.facts import corridor
from site_build.figures.style import Style


def ripple(style: Style) -> Figure:
    """One row for each sweep, with an arrow from each new value's source."""
    colours, cells = style.palette, len(corridor.cells)
    pitch, size = (1.25, (1.0, 0.72)) if style.narrow else (1.9, (1.55, 0.68))
    figure = style.figure(height=3.0 if style.narrow else 3.3)
    left, right = (-1.85, 0.55) if style.narrow else (-2.2, 2.6)
    axes = canvas(figure.subplots(), (left, cells * pitch + right), (-0.95, cells + 1.45))
    for x, name in enumerate([*corridor.cells, "Goal"]):
        label(axes, (x * pitch, -0.7), name, weight="bold")

    for sweep in range(cells + 2):
        name = f"Sweep {sweep}" if sweep else "Start"
        label(axes, (-size[0] / 2 - 0.15, sweep), name, ha="right", color=colours.muted)
        changed = corridor.changed(sweep) if sweep else []
        for x, (cell, value) in enumerate(zip(corridor.cells, corridor.after(sweep), strict=True)):
            new = cell in changed
            edge = colours.accent if new else colours.line
            tile(axes, (x * pitch, sweep), size, colours.shade(value), edge, 2 if new else 0.6)
            label(axes, (x * pitch, sweep), f"{value:.3g}", weight="bold" if new else "normal")
            if new:
                source = (x + 1) * pitch - size[0] / 2 + 0.2, sweep - 0.85
                arrow(axes, source, (x * pitch + size[0] / 2 - 0.1, sweep - 0.15), colours.accent)
        tile(axes, (cells * pitch, sweep), size, "none", colours.line, 0.6)
        label(axes, (cells * pitch, sweep), "end", color=colours.muted)
        if sweep and not style.narrow:
            note = f"{', '.join(changed)} changes" if changed else "No change"
            label(axes, (cells * pitch + 1, sweep), note, ha="left", color=colours.muted)
    return figure
