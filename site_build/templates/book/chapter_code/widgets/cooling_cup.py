from chapter_code.cooling import LOSS, POURED, ROOM, temperature
from site_build.kit import Axis, Html, Integer, Slider, Widget, action, counted, line_plot

HOUR = 60


class CoolingCup(Widget):
    title = "A cooling cup"

    loss = Slider(LOSS, 0.01, 0.2, label="Loss each minute")
    minutes = Integer(5, 0, HOUR)

    @action("Wait five minutes", primary=True)
    def wait(self) -> None:
        self.minutes = min(self.minutes + 5, HOUR)

    def view(self) -> Html:
        points = [(minute, temperature(minute, self.loss)) for minute in range(self.minutes + 1)]
        axes = Axis("Minutes", 0, HOUR), Axis("°C", ROOM, POURED)
        return line_plot("The temperature by minute", {"Tea": points}, *axes)

    def status(self) -> str:
        now = temperature(self.minutes, self.loss)
        return f"After {counted(self.minutes, 'minute')} the tea is at {now:.1f} °C."
