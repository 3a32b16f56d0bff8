"""What becomes of a message from a socket: it is refused, or passed on with what the server knows of its sender."""

from games.engine.events import Word
from games.live import bus_messages
from games.live.sockets import wire
from games.live.sockets.connection import Connection
from games.live.sockets.room import Room
from games.live.sockets.wire import Call, Close, Emoji, Flip, Pong


async def receive_in_class(connection: Connection, data: str | bytes) -> None:
    if isinstance(message := await _decoded(connection, data), Pong):
        await connection.pong(message.n)
    elif message:
        await connection.refuse("not_your_seat")


async def receive(room: Room, connection: Connection, data: str | bytes) -> None:
    if (message := await _decoded(connection, data)) is None:
        return None
    if isinstance(message, Pong):
        await connection.pong(message.n)
        return await room.note_round_trip(connection)

    seats = connection.seats or []
    seat = seats[0] if message.seat is None and seats else message.seat
    if seat is None or seat not in seats:
        return await connection.refuse("not_your_seat")
    if isinstance(message, Emoji):
        return await _emoji(room, connection, seat, message)
    return await _move(room, connection, seat, message)


async def _decoded(connection: Connection, data: str | bytes) -> wire.ClientMessage | None:
    if not connection.may_speak():
        await connection.close(Close.TOO_MANY, "slow_down")
    elif len(data.encode() if isinstance(data, str) else data) > wire.MAX_MESSAGE_BYTES:
        await connection.close(Close.TOO_LARGE, "too_large")
    else:
        try:
            return wire.decode(data)
        except ValueError as error:
            await connection.refuse("bad_message", str(error)[:200])
    return None


async def _emoji(room: Room, connection: Connection, seat: int, message: Emoji) -> None:
    if connection.may_send_emoji():
        await room.publish(bus_messages.Emoji(seat, message.emoji))
    else:
        await connection.refuse("slow_down")


async def _move(room: Room, connection: Connection, seat: int, message: Flip | Call) -> None:
    flip = message.after if isinstance(message, Flip) else message.flip
    if flip > room.seq:
        return await connection.refuse("unknown_flip")
    if isinstance(message, Flip):
        return await room.tell_host(bus_messages.Flip(room.name_of(connection), seat, flip))
    word: Word = message.word if room.match.options.has_two_words else "snap"
    if word not in ("snap", "pot"):
        return await connection.refuse("bad_message", "`word` must be 'snap' or 'pot'")
    trips = connection.round_trips
    call = bus_messages.Call(room.name_of(connection), seat, flip, word, round(message.reaction_ms), trips.allowance_ms)
    return await room.tell_host(room.timekeeper.time(call, connection))
