"""The colours of figures and widgets. The series and the scale are colour-blind safe."""

from typing import NamedTuple


class Palette(NamedTuple):
    """One colour scheme. Each colour is also a CSS variable, such as `--tb-ink`."""

    paper: str
    panel: str
    line: str
    muted: str
    ink: str
    accent: str
    positive: str
    negative: str
    series: tuple[str, ...]

    def shade(self, value: float) -> str:
        """A fill on the diverging scale from -1 to 1, on which `ink` stays legible."""
        end = self.positive if value > 0 else self.negative
        weight = min(abs(value), 1.0)
        pairs = zip(bytes.fromhex(self.panel[1:]), bytes.fromhex(end[1:]), strict=True)
        return "#" + bytes(round(a + (b - a) * weight) for a, b in pairs).hex()

    def css(self) -> str:
        colours = {name: value for name, value in self._asdict().items() if name != "series"}
        colours |= {f"series-{n}": colour for n, colour in enumerate(self.series, 1)}
        return "".join(f"--tb-{name}:{colour};" for name, colour in colours.items())


LIGHT = Palette(
    paper="#ffffff",
    panel="#f5f6f8",
    line="#d5d9e0",
    muted="#586172",
    ink="#1b2230",
    accent="#1560b7",
    positive="#6db1ea",
    negative="#f0a05a",
    series=("#1560b7", "#b04a00", "#00755a", "#9c3d8f", "#7d6200", "#586172"),
)
DARK = Palette(
    paper="#1e2129",
    panel="#282c37",
    line="#444b5b",
    muted="#a9b1c1",
    ink="#eef1f6",
    accent="#82b9f7",
    positive="#2166ad",
    negative="#9c4f0e",
    series=("#82b9f7", "#f7ab6a", "#5fd3ae", "#e79fdc", "#e3cb62", "#a9b1c1"),
)

SANS_FONTS = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif"
