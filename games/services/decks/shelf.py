"""The one door to a deck, for pages, forms and commands alike."""

from dataclasses import dataclass, field

from django.contrib.auth.models import AnonymousUser

from games.engine.deck import Deck
from games.models import HomeMadeDeck, Player, codes
from games.models.deck import KEY
from games.services.common import limits
from games.services.common.refusals import Refused
from games.services.decks import built_in, home_made


@dataclass
class Shelf:
    """The decks within one person's reach. A command has no address, and so no limit."""

    person: Player | AnonymousUser = field(default_factory=AnonymousUser)
    address: str | None = None

    def own(self) -> list[HomeMadeDeck]:
        return list(self.person.decks.order_by("-pk")) if isinstance(self.person, Player) else []

    def open(self, key: str) -> Deck:
        return built_in.find(key) or self.open_home_made(key).deck

    def find(self, key: str) -> Deck | None:
        """For a key that we kept, whose deck may have gone since."""
        try:
            return self.open(key)
        except Refused:
            return None

    def open_home_made(self, key: str, *, even_if_removed: bool = False) -> HomeMadeDeck:
        """Keys that lead nowhere count against their address, together with wrong codes."""
        key = codes.as_meant(key)
        made = HomeMadeDeck.objects.filter(key=key.upper()).first() if KEY.fullmatch(key) else None
        if made is None:
            if self.address is not None:
                limits.spend_on_wrong_code(self.address, key.upper())
            raise home_made.no_such_deck()
        if self.address is not None and made.maker_id != self.person.pk:
            # A guesser must not be able to tell a hit from a miss.
            limits.require_left("wrong_code", self.address)
        if made.removed and not even_if_removed:
            raise home_made.removed()
        return made
