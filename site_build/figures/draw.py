"""The job that draws one figure in every style."""

import io
import re
import sys
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from site_build.errors import BookError
from site_build.figures.style import Style
from site_build.jobs.author_code import find_in_book
from site_build.kit.palette import DARK, LIGHT, SANS_FONTS
from site_build.source.modules import locate

LARGEST_FIGURE = 10_000_000
PIXELS_PER_INCH = 96
POINTS_PER_INCH = 72


def draw_figure(package: str, name: str) -> dict[str, dict[str, Any]]:
    """The SVG and its size in pixels, by variant: light, dark, light-narrow and dark-narrow."""
    module, _, function = name.rpartition(".")
    home = locate(package, "figures", module) if module else f"{package}.figures"
    draw = find_in_book(dotted := f"{home}.{function}")
    variants = {}
    for scheme, palette in {"light": LIGHT, "dark": DARK}.items():
        for suffix, narrow in {"": False, "-narrow": True}.items():
            style = Style(palette, narrow)
            with matplotlib.style.context(["default", style.settings()]):
                figure = draw(style)
                if not isinstance(figure, Figure):
                    raise BookError(f"{dotted} must return a Matplotlib Figure, not {figure!r:.60}")
                width, height = (round(side * PIXELS_PER_INCH) for side in figure.get_size_inches())
                variants[scheme + suffix] = {"svg": _svg(figure), "width": width, "height": height}
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")
    return variants


def _lay_out(figure: Figure) -> None:
    """Left to itself, `savefig` draws everything one extra time, just to do this."""
    if engine := figure.get_layout_engine():
        FigureCanvasSVG(figure)
        figure.set_dpi(POINTS_PER_INCH)
        engine.execute(figure)
        figure.set_layout_engine(None)


def _svg(figure: Figure) -> str:
    _lay_out(figure)
    output = io.StringIO()
    figure.savefig(
        output, format="svg", dpi=192, metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
    )
    svg = output.getvalue()
    if len(svg) > LARGEST_FIGURE:
        raise BookError(
            f"the figure is over {LARGEST_FIGURE // 10**6} MB; draw it with rasterized=True"
        )
    svg = re.sub(
        r"'DejaVu Sans'(?:, '[^']+')*(?:, sans-serif)?", SANS_FONTS, svg[svg.index("<svg") :]
    )
    return re.sub(r"\n +<", "<", svg)
