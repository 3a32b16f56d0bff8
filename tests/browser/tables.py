"""Ways to get a browser to a table: a real one, or one whose socket the test plays by hand."""

import json
from itertools import cycle
from random import Random

import msgspec
from playwright.sync_api import expect

from games.engine.frames import next_frame
from games.engine.hands.events import Dealt
from games.engine.options import Entrant
from games.variants import PRESETS
from games.variants.one_pile import events as one_pile

NAMES = ["Ada", "Bo", "Grandma", "Mei", "Christopher", "Olu", "Zoë", "Sam", "Femke", "Jo", "Kai", "Pip"]
SIDEWAYS = {"width": 640, "height": 360}
TABLET = {"width": 820, "height": 1180}
TOUCH = {"has_touch": True, "is_mobile": True}

# What a careful player would call, judged from the page alone.
PAIR_SHOWS = """() => {
    const ranks = [...document.querySelectorAll(".seat .pile-up [data-card]")].map((card) => card.dataset.card[0]);
    return new Set(ranks).size < ranks.length;
}"""

# A real server never falls silent, and a test that is busy with something else must not seem to have.
KEEP_TALKING = """{
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        this.chatter ??= setInterval(() => this.onmessage?.({ data: "{}" }), 500);
        send.call(this, text);
    };
}"""

COUNT_SOUNDS = """{
    window.sounds = 0;
    for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) prototype.start = () => sounds++;
    AudioScheduledSourceNode.prototype.stop = () => {};
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            window.audioRuns = () => this.state === "running";
        }
    };
}"""


def post(page, path, **fields):
    """A form sent with this browser's cookies. Returns the path that it leads to."""
    if not page.context.cookies():
        page.request.get("/")
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    response = page.request.post(path, form=fields, headers={"X-CSRFToken": token, "Accept": "application/json"})
    assert response.ok, response.text()
    return response.json()["url"]


def open_table(page, name="Ada", **fields):
    path = post(page, "/m/new/", name=name, **fields)
    page.goto(path)
    return path


def join(page, path, name):
    page.goto(path)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join", exact=True).click()
    expect(page.get_by_role("heading", name="Who’s playing?")).to_be_visible()


def painted(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def touch_together(page, *locators):
    """One finger on each, all landing in the same touch event."""
    points = [{"id": finger, **centre(locator)} for finger, locator in enumerate(locators)]
    session = page.context.new_cdp_session(page)
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


class ScriptedTable:
    """The real page and the real referee, with a test in place of the host. `piles` are as "7H 2C", top card first.

    The first pile flips first. Time passes only when the test says so, which makes every state easy to hold still.
    """

    def __init__(
        self, page, *piles, mine=(0,), handicaps=(), deal=True, silent=False, names=NAMES, preset="classic", **options
    ):
        fields = {name: "on" if value is True else value for name, value in options.items()} | {"preset": preset}
        dealt = Dealt(seq=1, at_ms=0, dealer=len(piles) - 1, piles=tuple(tuple(pile.split()) for pile in piles))
        entrants = [Entrant(names[seat], False, handicaps[seat] if handicaps else 0) for seat in range(len(piles))]
        self._open(page, msgspec.structs.replace(PRESETS[preset], **options), fields, entrants, dealt, mine, silent)
        if deal:
            self.deal()

    def _open(self, page, options, fields, entrants, dealt, mine, silent=False):
        self.page, self.mine, self.sent, self.sockets = page, list(mine), [], []
        self._entrants, self._dealt = entrants, dealt
        self._shown, self.state = options.game.state(options, entrants), options.game.state(options, entrants)
        self.referee = self.state.options.game.referee(self.state, Random(1))
        self.frame = None
        self.reachable = True
        self._syncs = 0
        self.room = self._first_room(options)
        page.route_web_socket("**/ws/**", self._accept)
        if not silent:
            page.add_init_script(KEEP_TALKING)
        self.path = open_table(page, **fields)
        expect(page.locator(".seat")).to_have_count(len(entrants))

    def deal(self):
        self.state.absorb(self._dealt)
        self.show([self._dealt])
        return self

    def flip(self, times=1):
        for _ in range(times):
            self.advance()
            assert self.frame["event"]["type"] == "flipped", self.frame
        return self

    def advance(self):
        """Let the next thing happen: a flip, the end of a race or the end of the match."""
        self.show(self.referee.advance(max(self.referee.deadline, self.state.at_ms)))

    def call(self, seat, ms, word="snap", flip=None):
        flip = flip or self.state.flip
        now = max(self.state.flips[flip].at_ms + ms, self.state.at_ms)
        self.show(self.referee.call(now, seat, word, flip, ms, 500))

    def show(self, events, wait=True):
        for event in events:
            self.frame = next_frame(self._shown, event)
            self.send(self.frame)
        if wait:
            self.sync()

    def change_room(self, **changes):
        self.room |= changes
        self.send(self.room)
        self.sync()

    def send(self, message):
        self.sockets[-1].send(json.dumps(message))

    def sync(self, **ping):
        """Wait until the page has dealt with all that was sent to it, and we have all that it sent."""
        self._syncs += 1
        self.send({"type": "ping", "n": self._syncs, "rtt_ms": 24, "too_far": False, **ping})
        painted(self.page)
        for _ in range(1000):
            if {"type": "pong", "n": self._syncs} in self.sent:
                return
            painted(self.page)
        raise AssertionError("the page does not answer pings")

    def heard(self, kind):
        self.sync()
        return [message for message in self.sent if message["type"] == kind]

    def _accept(self, socket):
        if not self.reachable:
            return
        self.sockets.append(socket)
        socket.on_message(lambda text: self.sent.append(json.loads(text)))
        hello = {"type": "hello", "seat": self.mine[0] if self.mine else None, "seats": self.mine}
        for message in filter(None, [hello, self.frame, self.room]):
            self.send(message)

    def _first_room(self, options):
        plain = {"bot": None, "connected": True, "left": False, "held": False, "creator": False, "wins": 0}
        seats = [
            {"number": number, "name": entrant.name, "handicap_ms": entrant.handicap_ms, **plain}
            for number, entrant in enumerate(self._entrants)
        ]
        return {
            "type": "room",
            "status": "playing",
            "size": len(seats),
            "preset": options.preset,
            "game": options.game.name,
            "junior": options.junior,
            "options": options.settings,
            "deck": options.deck and msgspec.to_builtins(options.deck.shown),
            "seats": seats,
            "watchers": 0,
            "unrated": "guests",
            "countdown_ms": None,
            "stalled": False,
            "pause": None,
            "rematch": None,
            "you": {"creator": False, "paused": False},
        }


class ScriptedPile(ScriptedTable):
    """The same for One pile, before its deal. `run` names cards by their text, and takes a new one each time."""

    def __init__(self, page, run, seats=3, mine=(0,), preset="one_pile", **changes):
        options = msgspec.structs.replace(PRESETS[preset], **changes)
        cards = options.deck.cards
        alike = {text: cycle([card for card in cards if cards[card].text == text]) for text in run}
        dealt = one_pile.Dealt(seq=1, at_ms=0, run=tuple(next(alike[text]) for text in run))
        self._open(page, options, {"preset": preset}, [Entrant(name) for name in NAMES[:seats]], dealt, mine)


def crowded_table(page, **how):
    """Twelve seats and a pot, each with a card showing."""
    deck = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
    deck.insert(1, deck.pop(deck.index("AD")))
    table = ScriptedTable(page, *(" ".join(deck[seat::12]) for seat in range(12)), **how).flip(2)
    table.call(0, 412)
    table.call(1, 421)
    table.advance()
    return table.flip(12)
