"""Print a cup's temperature until it is drinkable. Try changing LOSS or DRINKABLE."""

from chapter_code.cooling import temperature, waiting_time

if __name__ == "__main__":
    for minute in range(waiting_time() + 1):
        print(f"{minute:3} min {temperature(minute):6.1f} C")
