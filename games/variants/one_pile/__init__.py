"""One pile: the table turns the cards, and everybody who spots a pair gets a star."""

from games.engine.game import Game, Tile
from games.engine.options import gettext_noop
from games.variants.one_pile import events, options, referee, result, run, state, story, verifier, view

GAME = Game(
    name="one_pile",
    title=gettext_noop("One pile"),
    tile=Tile(gettext_noop("Lots of pairs, and a star for each one that you spot."), ("7C", "7D"), "star"),
    min_players=1,
    log_version=2,
    has_stars=True,
    options=options.OnePileOptions,
    presets=options.PRESETS,
    short=options.SHORT,
    paces_ms=(2500, 1200, 800),
    choices=options.CHOICES,
    draw_run=lambda chosen, *how: run.draw_run(chosen.deck, chosen.pairs, *how),
    event=events.Event,
    state=state.OnePileState,
    referee=referee.OnePileReferee,
    verifier=verifier.Verifier,
    view=view.view,
    explain=view.explain,
    progress=view.progress,
    result=result.OnePileResult,
    showings=result.showings,
    story=story.story,
)
