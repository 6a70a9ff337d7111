from chapter_code.mending import MESSAGE, SPARE, mend, send
from site_build.kit.actions import action, clickable
from site_build.kit.fields import Integer, Stops
from site_build.kit.html import Html, svg, tag
from site_build.kit.numerals import counted
from site_build.kit.widget import Widget

SPARES = (2, 4, 6, 8)
COLUMNS, SIZE = 10, 40


class ScratchedMessage(Widget):
    title = "A scratched message"

    spare = Stops(SPARE, SPARES, label="Spare bytes")
    scratches = Integer(0, 0, 2 ** (len(MESSAGE) + max(SPARES)) - 1)  # one bit for each byte

    @action()
    def scratch(self, place: int) -> None:
        self.scratches ^= 1 << place

    def damaged(self) -> list[int]:
        return [place for place in range(len(MESSAGE) + self.spare) if self.scratches >> place & 1]

    def view(self) -> Html:
        received = send(self.spare, self.damaged())
        cells = [self.cell(place, byte) for place, byte in enumerate(received)]
        return svg(COLUMNS * SIZE, 2 * SIZE, "The bytes as they arrive", cells)

    def cell(self, place: int, byte: int) -> Html:
        row, column = divmod(place, COLUMNS)
        x, y = column * SIZE, row * SIZE
        in_message, damaged = place < len(MESSAGE), place in self.damaged()
        text = chr(byte) if in_message and not damaged else f"{byte:02x}"
        ink = "var(--tb-ink)" if in_message else "var(--tb-accent)"
        edge = {"stroke": "var(--tb-series-2)", "stroke-width": 4} if damaged else {"stroke": ink}
        box = {"x": x + 2, "y": y + 2, "width": SIZE - 4, "height": SIZE - 4, "rx": 4}
        return tag(
            "g",
            clickable(self.scratch, place, label=f"Byte {place + 1}: {text}"),
            tag("rect", box, edge, fill="var(--tb-panel)"),
            tag("text", text, x=x + SIZE / 2, y=y + 25, text_anchor="middle", fill=ink),
        )

    def status(self) -> str:
        message = mend(send(self.spare, self.damaged()), self.spare)
        verdict = "gives up" if message is None else f"reads {message.decode('latin-1')}"
        return f"With {counted(len(self.damaged()), 'damaged byte')}, the decoder {verdict}."
