"""The match log: one JSON document that holds a whole match.

Reading checks a file's shape, and a verifier its play. Both work an event at a time, so that a long log never keeps the
interpreter from the live matches that share its process.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from games.engine import deck as decks
from games.engine.cards import MAX_PLAYERS
from games.engine.events import BaseEvent, Count
from games.engine.options import BaseOptions, Entrant, Ghost
from games.engine.state import BaseState

if TYPE_CHECKING:
    from games.engine.game import Game

FORMAT = "snap-match"
# A log is written in the oldest version that can hold it.
# Version 3 brought faces that have a language, or more code points than this.
FACES_VERSION, SHORT_FACE = 3, 24
MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_NAME_LENGTH = 24
MAX_ID_LENGTH = 64
# Twelve players who call wrongly on every one of 5,000 flips stay under these.
MAX_EVENTS = 150_000
MAX_CONTAINERS = 400_000
MAX_VALUES = 2_000_000

CUT_OFF = "the file is cut off before its end"
Shape = TypeVar("Shape")


class LogError(ValueError):
    """Why a log cannot be accepted, with the `seq` of the first bad event if there is one."""

    def __init__(self, cause: str, seq: int | None = None) -> None:
        super().__init__(cause if seq is None else f"event seq {seq}: {cause}")
        self.cause = cause
        self.seq = seq


class Log(Struct, frozen=True):
    options: BaseOptions
    players: Sequence[Entrant]
    events: Sequence[BaseEvent]

    def final_state(self) -> BaseState:
        return self.options.game.state(self.options, self.players, self.events)


class _LoggedDeck(Struct):
    cards: dict[Annotated[str, Meta(min_length=1, max_length=MAX_ID_LENGTH)], decks.Face]
    title: Annotated[str, Meta(max_length=decks.MAX_TITLE_LENGTH)] = ""
    sum: Count | None = None


def dump(log: Log) -> bytes:
    """One event a line, so that people can read it and compare two."""
    encode, options = msgspec.json.encode, log.options
    version, deck = _version_for(options), {"deck": options.deck.without_pictures.shown} if options.deck else {}
    head = encode({"format": FORMAT, "version": version, "options": options.logged, **deck, "players": log.players})
    return head[:-1] + b',"events":[\n' + b",\n".join(encode(event) for event in log.events) + b"\n]}\n"


def _version_for(options: BaseOptions) -> int:
    faces = options.deck.cards.values() if options.deck else ()
    is_newer = any(face.lang or len(face.text) > SHORT_FACE for face in faces)
    return max(options.game.log_version, FACES_VERSION if is_newer else 1)


def parse(data: bytes, games: Mapping[str, "Game"]) -> tuple[BaseOptions, list[Entrant], Iterator[BaseEvent]]:
    """The events are checked as they are taken, so that a caller can find an earlier fault of another kind first."""
    document = _document(_text(data))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise LogError(f'this is JSON, but not a match log: its "format" is not "{FORMAT}"')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise LogError('its "version" is missing, or is not a whole number from 1 up')
    if version > (newest := max(game.log_version for game in games.values())):
        raise LogError(f"it is a version {version} log, newer than the version {newest} that this release reads")
    events = _list(document, "events")
    if len(events) > MAX_EVENTS:
        raise LogError(f"it has more than {MAX_EVENTS:,} events")
    game = _game(games, document.get("options"), version)
    options = _options(game, document)
    if version < (needed := _version_for(options)):
        raise LogError(f"deck: a language or a long face needs version {needed}, and this log says {version}")
    return options, _players(game, _list(document, "players")), _events(game, events)


def _text(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise LogError(f"the file is too large: a match log is at most {MAX_MEGABYTES} MB")
    try:
        # Saving a file again in another encoding can leave a second byte-order mark.
        text = data.decode(json.detect_encoding(data)).lstrip("\ufeff").rstrip()
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise LogError(CUT_OFF) from error
        raise LogError(f"the file is not text in the UTF-8 or UTF-16 encoding (see byte {error.start})") from error
    if not text:
        raise LogError("the file is empty")
    return text


def _document(text: str) -> object:
    if text.count("[") + text.count("{") > MAX_CONTAINERS or text.count(",") > MAX_VALUES:
        raise LogError("the file is nested far more deeply, or holds far more values, than any match")
    try:
        # Each call of a hook written in Python also lets other threads have their turn.
        return json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except RecursionError as error:
        raise LogError("the file is nested far more deeply than any match") from error
    except json.JSONDecodeError as error:
        if _stops_short(error):
            raise LogError(f"{CUT_OFF}, so it is not valid JSON (it stops on line {error.lineno})") from error
        raise LogError(
            f"the file is not valid JSON: {error.msg} (line {error.lineno}, column {error.colno})"
        ) from error
    except LogError:
        raise
    except ValueError as error:
        raise LogError("the file holds a number with thousands of digits") from error


def _stops_short(error: json.JSONDecodeError) -> bool:
    rest = error.doc[error.pos :]
    in_a_word = any(word.startswith(rest) for word in ("true", "false", "null", "-", "."))
    in_a_string = error.msg.startswith("Unterminated string") or ("escape" in error.msg and '"' not in rest)
    return error.pos > 0 and (in_a_word or in_a_string)


def _object(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(fields)
    if len(found) < len(fields):
        for name, value in fields:
            if value is not found[name] and value != found[name]:
                seq = found.get("seq")
                raise LogError(f"the field {name[:40]!r} is given two values", seq if type(seq) is int else None)
    return found


def _number(text: str) -> int | float:
    """Some tools write every number with a point: 1000.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _list(document: dict[str, Any], name: str) -> list[Any]:
    found = document.get(name)
    if not isinstance(found, list):
        raise LogError(f'its "{name}" are missing, or are not a list')
    return found


def _shaped(value: object, shape: type[Shape], where: str = "", seq: int | None = None) -> Shape:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise LogError(where + str(error).replace("`$.", "`")[:200], seq) from error
    except UnicodeError as error:
        raise LogError(where + "it holds text that is not valid Unicode", seq) from error


def _game(games: Mapping[str, "Game"], options: object, version: int) -> "Game":
    first = next(iter(games.values()))
    name = options.get("game", first.name) if isinstance(options, dict) else first.name
    game = games.get(name) if isinstance(name, str) else None
    if game and game.log_version > version:
        raise LogError(f"a log of the game `{name}` needs version {game.log_version}, and this one says {version}")
    # Version 1 has no such field, and drops what it does not know.
    if game is None and version > 1:
        raise LogError(f"options: game must be {' or '.join(games)}")
    return game or first


def _options(game: "Game", document: dict[str, Any]) -> BaseOptions:
    given = document.get("options", {})
    if game.has_option("deck"):
        given = given | {"deck": _deck(document.get("deck"), given.get("deck", "")), "run": None}
    options = _shaped(given, game.options, "options: ")
    if fault := options.fault:
        raise LogError(f"options: {fault.name} {fault.in_a_log}")
    return options


def _deck(value: object, key: object) -> decks.Deck:
    if value is None:
        raise LogError('its "deck" is missing')
    if not isinstance(key, str) or len(key) > MAX_ID_LENGTH:
        raise LogError(f"options: deck must be a name of at most {MAX_ID_LENGTH} characters")
    logged = _shaped(value, _LoggedDeck, "deck: ")
    deck = decks.Deck(logged.title, logged.cards, key, sum=logged.sum).without_pictures
    sizes = [len(cards) for cards in deck.groups.values()]
    if not 1 <= len(sizes) <= decks.MAX_GROUPS or max(sizes) > decks.MAX_FACES:
        raise LogError(f"deck: it must have 1 to {decks.MAX_GROUPS} groups, of at most {decks.MAX_FACES} cards each")
    faces = (card + face.text + face.draw for card, face in deck.cards.items())
    _require_text("".join([key, deck.title, *faces]), "the deck")
    return deck


def _players(game: "Game", values: list[Any]) -> list[Entrant]:
    if not game.min_players <= len(values) <= MAX_PLAYERS:
        raise LogError(f"a match has {game.min_players} to {MAX_PLAYERS} players, and this one has {len(values)}")
    players = [_player(game, seat, value) for seat, value in enumerate(values)]
    for seat, player in enumerate(players):
        if not 1 <= len(player.name) <= MAX_NAME_LENGTH:
            raise LogError(f"the name in seat {seat} has {len(player.name)} characters, not 1 to {MAX_NAME_LENGTH}")
        _require_text(player.name, f"the name in seat {seat}")
    return players


def _player(game: "Game", seat: int, value: object) -> Entrant:
    player = _shaped(value, Entrant, f"the player in seat {seat}: ")
    is_ghost = game.draw_run and isinstance(value, dict) and value.get("ghost") is True
    return Ghost(player.name, handicap_ms=player.handicap_ms) if is_ghost else player


def _require_text(text: str, what: str) -> None:
    """No database stores these."""
    if broken := next((letter for letter in text if letter == "\0" or "\ud800" <= letter <= "\udfff"), ""):
        raise LogError(f"{what} holds U+{ord(broken):04X}, which is not a character of any text")


def _events(game: "Game", values: list[Any]) -> Iterator[BaseEvent]:
    for seq, value in enumerate(values, start=1):
        yield _shaped(value, game.event, seq=seq)
