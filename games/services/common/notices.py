"""What the services tell hosts and sockets, and how anything is packed for the channel layer."""

from typing import Any

import msgspec

SITE_GROUP = "site"


def match_group(code: str) -> str:
    return f"match.{code}"


class Tagged(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="type", tag=str.lower):
    pass


class Changed(Tagged, frozen=True):
    """On a match's group: read its row again."""


class SignedOut(Tagged, frozen=True):
    """On the site's group: this player's or session's sockets no longer know who is on them."""

    player: int | None = None
    session: str | None = None


def pack(group: str, message: Tagged, origin: str = "") -> dict[str, Any]:
    return {**msgspec.to_builtins(message), "group": group, "origin": origin}
