"""The messages of a match's socket. docs/reference/protocol.md describes them."""

from enum import IntEnum
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from django.utils.translation import gettext_lazy as _
from msgspec import Meta, Struct

from games.engine.events import Count

MAX_MESSAGE_BYTES = 4096


class Close(IntEnum):
    SIGNED_OUT = 4401
    FORBIDDEN = 4403
    NOT_FOUND = 4404
    SILENT = 4408
    TOO_LARGE = 4413
    TOO_MANY = 4429
    UNAVAILABLE = 4503


ERRORS = {
    "bad_message": _("That message made no sense to the table."),
    "too_large": _("That message is too large."),
    "not_your_seat": _("That is not your seat."),
    "not_your_turn": _("It is not your turn yet."),
    "unknown_flip": _("That card was never flipped."),
    "slow_down": _("That was a lot at once. Please wait a little and try again."),
    "forbidden": _("This table is not open to you."),
    "not_found": _("This table is gone."),
}


class Incoming(Struct, tag_field="type", tag=str.lower):
    pass


class Flip(Incoming):
    after: Count
    seat: Count | None = None


class Call(Incoming):
    flip: Count
    reaction_ms: Annotated[float, Meta(ge=0, le=2**31 - 1)]
    # Anything goes where there is one word, so it is checked later.
    word: Any = None
    seat: Count | None = None


class Pong(Incoming):
    n: int


class Emoji(Incoming):
    emoji: Literal["smile", "wow", "clap", "heart", "oops"]
    seat: Count | None = None


ClientMessage: TypeAlias = Flip | Call | Pong | Emoji

_decoder = msgspec.json.Decoder(ClientMessage)
_encoder = msgspec.json.Encoder()


def decode(text: str | bytes) -> ClientMessage:
    """Raises ValueError, with the cause."""
    if isinstance(text, bytes):
        raise ValueError("messages are JSON text, not binary")
    try:
        message: ClientMessage = _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error
    return message


def encode(message: dict[str, Any]) -> str:
    return _encoder.encode(message).decode()
