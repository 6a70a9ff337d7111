"""Damage more and more bytes until the message is lost. Try changing SPARE."""

from chapter_code.mending import SPARE, mend, send

if __name__ == "__main__":
    for count in range(SPARE // 2 + 2):
        print(count, "damaged:", mend(send(SPARE, range(count)), SPARE))
