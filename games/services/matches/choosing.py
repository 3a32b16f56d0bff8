"""Another game or deck for a waiting room. Its link, its people, its bots and its score all stay."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from games.engine.options import BaseOptions
from games.models import Match, Player
from games.services.common.refusals import Refused
from games.services.decks import built_in, home_made
from games.services.matches import lobby


def change_game(match: Match, player: Player, options: BaseOptions) -> None:
    with lobby.arranging(match, player) as match:
        if match.self_starting:
            message = _("This table starts by itself, so its game cannot change. Open a new table instead.")
            raise Refused("self_starting", message, match=match)
        if match.visibility == Match.Visibility.PUBLIC and options.deck and not built_in.is_ours(options.deck):
            message = _("A public table cannot have a home-made deck.")
            raise Refused("bad_form", message, HTTPStatus.BAD_REQUEST, match=match)
        home_made.require_not_removed(options.deck)
        match.options = options
        match.size = max(match.size, match.min_players)
