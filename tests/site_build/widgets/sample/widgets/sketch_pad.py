from site_build.kit.actions import Again, Copy, Download, Key, Stroke, action, clickable, keys, pad
from site_build.kit.fields import Choice, Integer, Refusal, Slider, Stops, Text, Toggle
from site_build.kit.html import join, svg, tag
from site_build.kit.numerals import scientific
from site_build.kit.plot import Axis, line_plot
from site_build.kit.widget import Widget

SIDE = 4


class SketchPad(Widget):
    stylesheets = ("sketch_pad.css",)

    count = Integer(0, 0, 1000)
    cells = Text("." * SIDE**2, SIDE**2, pattern=r"[.#]{16}")
    mode = Choice("count", {"count": "Count", "write": "Write"}, label="Mode")
    unit = Choice("m", {unit: unit for unit in ("mm", "cm", "m", "km", "au")}, label="Unit")
    goal = Integer(8, 1, 1000, label="Goal")
    level = Slider(0.5, 0, 1, label="Level")
    tolerance = Stops(1e-3, (1e-9, 1e-6, 1e-3), label="Tolerance", show=scientific)
    locked = Toggle(False, label="Locked")
    note = Text("", 60, label="Note")

    @action("Add", primary=True)
    def add(self):
        self.count += 1

    @action("Double")
    def double(self):
        self.count *= 2

    @action("Run", runs=True)
    def run(self):
        self.count += 1
        return Again(0.01) if self.count < self.goal else None

    @action("Save")
    def save(self):
        return Download("note.txt", self.note)

    @action("Copy note")
    def copy(self):
        return Copy(self.note)

    @action()
    def fill(self, cell: int):
        self.cells = self.cells[:cell] + "#" + self.cells[cell + 1 :]

    @action()
    def paint(self, stroke: Stroke):
        for row, column in stroke.cells(SIDE, SIDE):
            self.fill(row * SIDE + column)

    @action()
    def press(self, key: Key):
        self.note = f"{key.name} on {key.argument}"

    def validate(self):
        if self.goal == 13:
            raise Refusal("That goal is unlucky.")

    def hidden(self):
        names = {"note", "save", "copy"} if self.mode == "count" else set()
        return names | {"level"} if self.locked else names

    def disabled(self):
        return {"add"} if self.locked else ()

    def likely(self):
        yield [("level", 0.25), "add"]

    def view(self):
        squares = (
            tag(
                "rect",
                clickable(self.fill, n, label=f"Cell {n}"),
                x=n % SIDE,
                y=n // SIDE,
                width=1,
                height=1,
                stroke_width=0.02,
                fill="var(--tb-ink)" if mark == "#" else "var(--tb-panel)",
            )
            for n, mark in enumerate(self.cells)
        )
        sketch = svg(
            SIDE,
            SIDE,
            "Sketch",
            squares,
            pad(self.paint),
            keys(self.press, "x"),
            class_="tb-sketch",
        )
        lines = {
            "halves": [(n, 0.5**n) for n in range(20)],
            "powers": [(n, self.level**n) for n in range(20)],
        }
        axes = Axis("Step", 0, 20), Axis("Size", self.tolerance, 1, log=True)
        columns = tag("div", sketch, line_plot("Decay", lines, *axes), class_="tb-columns")
        return join(columns, tag("p", self.note, class_="note"))

    def status(self):
        return f"Count {self.count}, level {self.level}, filled {self.cells.count('#')}."
