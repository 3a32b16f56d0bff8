"""A pile each: the game that Classic plays."""

from games.engine.cards import MIN_PLAYERS
from games.engine.game import Game, Tile
from games.engine.hands.result import HandsResult
from games.engine.hands.story import story
from games.engine.hands.view import face_down, progress
from games.engine.options import gettext_noop
from games.variants.piles import events, options, referee, state, verifier, view

GAME = Game(
    name="piles",
    title=gettext_noop("A pile each"),
    tile=Tile(gettext_noop("Classic Snap. Spot a pair, and win the cards."), ("KS", "KH"), "crown"),
    min_players=MIN_PLAYERS,
    log_version=1,
    options=options.PilesOptions,
    presets=options.PRESETS,
    short=options.SHORT,
    paces_ms=(2000, 1000, 600),
    choices=options.CHOICES,
    event=events.Event,
    state=state.PilesState,
    referee=referee.PilesReferee,
    verifier=verifier.Verifier,
    view=view.view,
    explain=view.explain,
    face_down=face_down,
    progress=progress,
    result=HandsResult,
    story=story,
)
