"""Grab the pile: everybody flips on to one pile, and the first hand on a pair takes it all."""

from games.engine.cards import MIN_PLAYERS
from games.engine.game import Game, Tile
from games.engine.hands.result import HandsResult
from games.engine.hands.story import story
from games.engine.hands.view import face_down, progress
from games.engine.options import gettext_noop
from games.variants.grab import events, options, referee, state, verifier, view

GAME = Game(
    name="grab",
    title=gettext_noop("Grab the pile"),
    tile=Tile(gettext_noop("The first hand on a pair takes it all."), ("5H", "5S"), "hand"),
    min_players=MIN_PLAYERS,
    log_version=4,
    options=options.GrabOptions,
    presets=options.PRESETS,
    short=options.SHORT,
    paces_ms=(2000, 1200, 800),
    choices=options.CHOICES,
    event=events.Event,
    state=state.GrabState,
    referee=referee.GrabReferee,
    verifier=verifier.Verifier,
    view=view.view,
    explain=view.explain,
    face_down=face_down,
    progress=progress,
    result=HandsResult,
    story=story,
)
