"""What is written about a match's players, in the transaction that ends it."""

from games.models import Match, Seat
from games.record import statistics
from games.record.log import Log
from games.services import concerns, ratings


def record(match: Match, log: Log) -> None:
    for number, result in enumerate(statistics.results(log)):
        Seat.objects.filter(match=match, number=number).update(**result._asdict())
    ratings.rate(match, log)
    concerns.flag_suspects(match, log)
