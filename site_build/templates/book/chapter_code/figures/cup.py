from matplotlib.figure import Figure

from chapter_code.cooling import ROOM, temperature
from site_build.figures.style import Style


def curve(style: Style) -> Figure:
    figure = style.figure(height=2.8)
    axes = figure.subplots()
    axes.plot([temperature(minute) for minute in range(61)])
    axes.axhline(ROOM, color=style.palette.muted, linestyle="--", linewidth=1)
    axes.text(0, ROOM + 2, "The room", color=style.palette.muted)
    axes.set(xlabel="Minutes", ylabel="Temperature (°C)")
    return figure
