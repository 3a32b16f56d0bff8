"""Set practice: a deck that a leader pins, from which each child gets a run of their own."""

from collections.abc import Mapping
from random import Random, SystemRandom

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine import facts
from games.engine.deck import Deck
from games.engine.facts import State
from games.engine.options import DWELLING_CHANCE, BaseOptions
from games.models import Club, ClubMember, Match, StoredDeck
from games.models.match import SET_PRACTICE
from games.services.clubs import access
from games.services.common.refusals import Refused
from games.services.decks.shelf import Shelf
from games.services.matches import alone
from games.services.matches.changing import locked_player
from games.services.storage import progress
from games.variants import PRESETS

# Facts in one run. So few that each comes round about twice, which is what it takes to become known.
LEARNING, OTHERS, KNOWN_KEPT = 5, 6, 2


def pin(leader: ClubMember, deck: Deck | None) -> None:
    with access.changing(leader) as club:
        Club.objects.filter(pk=club.pk).update(practice_deck=deck.key if deck else "")
        if deck:
            progress.note_deck(club.pk, deck.key, StoredDeck.objects.keep(deck), deck.title, timezone.now())


def pinned(club: Club) -> Deck | None:
    """As it is today, unless it has been deleted or removed."""
    return Shelf().find(club.practice_deck)


@transaction.atomic
def start(me: ClubMember) -> Match:
    """A repeat leads to the run that is under way."""
    if (deck := pinned(me.club)) is None:
        raise Refused("no_practice", _("No practice has been set."))
    player, groups = locked_player(me.player), {fact.key: group for group, fact in facts.facts_of(deck).items()}
    rows = me.facts.filter(fact__in=groups).order_by("played_at", "fact").values_list("fact", "recent")
    options = draw(options_for(deck), {groups[key]: recent for key, recent in rows}, SystemRandom())
    return alone.start_once(player, options, f"{SET_PRACTICE} {me.club_id}", club=me.club)


def options_for(deck: Deck) -> BaseOptions:
    """Junior, if the deck is for children who cannot read."""
    presets = [replace(options, deck=deck) for options in PRESETS.values() if options.game.has_facts]
    options = next((each for each in presets if each.junior), presets[0])
    return replace(options, pace_ms=max(options.pace_ms, deck.pace_ms))


def draw(options: BaseOptions, recents: Mapping[int, str], random: Random) -> BaseOptions:
    """Half of the cards for facts that are being learned, and the rest for new ones and a few known ones.

    `recents` has the last showings of each group that has been met, the longest ago first.
    """
    assert options.deck
    by_state: dict[State, list[int]] = {state: [] for state in State}
    for group in {**recents, **options.deck.groups}:
        by_state[facts.state_of(recents.get(group, ""))].append(group)
    learning, known = by_state[State.LEARNING][:LEARNING], by_state[State.KNOWN]
    room = OTHERS if learning else OTHERS + LEARNING
    others = [*known[:KNOWN_KEPT], *by_state[State.NEW], *known[KNOWN_KEPT:], *by_state[State.LEARNING][LEARNING:]]
    hand = {*learning, *others[:room]}
    cards = {card: face for card, face in options.deck.cards.items() if face.group in hand}
    # A fact cannot follow itself, so a lone one needs more chances for its half.
    chance = DWELLING_CHANCE if len(learning) == 1 else 1 / 2
    return options.with_run(
        replace(options, deck=replace(options.deck, cards=cards)).drawn(random, learning, chance).run
    )
