"""Protect a message with spare bytes, damage it, and mend it."""

from collections.abc import Collection

from reedsolo import ReedSolomonError, RSCodec

MESSAGE = b"MEET AT NOON"
SPARE = 4


def send(spare: int, damaged: Collection[int] = ()) -> bytes:
    """The message and its spare bytes, with every bit flipped at the damaged places."""
    sent = RSCodec(spare).encode(MESSAGE)
    return bytes(byte ^ 0xFF if place in damaged else byte for place, byte in enumerate(sent))


def mend(received: bytes, spare: int) -> bytes | None:
    """The message, or None if the decoder gives up."""
    try:
        return bytes(RSCodec(spare).decode(received)[0])
    except ReedSolomonError:
        return None
