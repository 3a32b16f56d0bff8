"""What a list leaves open. The editor shows each answer with its sample, and a program is told which field to send."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

Rows = list[list[str]]

SAMPLE_ROWS, SAMPLE_COLUMNS, SAMPLE_LENGTH = 3, 4, 60


@dataclass(frozen=True)
class Answer:
    value: str
    label: str
    sample: Rows


class Question(ValidationError):
    def __init__(self, field: str, text: str, answers: list[Answer]) -> None:
        how = _("Send %(field)s as one of: %(values)s.")
        super().__init__(f"{text} {how % {'field': field, 'values': ', '.join(each.value for each in answers)}}")
        self.field, self.text, self.answers = field, text, answers


def sample(rows: Iterable[list[str]]) -> Rows:
    filled = filter(None, ([cell.strip()[:SAMPLE_LENGTH] for cell in row if cell.strip()] for row in rows))
    return [row[:SAMPLE_COLUMNS] for row in islice(filled, SAMPLE_ROWS)]


def telling(readings: Sequence[Rows]) -> list[int]:
    """The indexes of a few rows that between them tell the readings apart, the most telling first."""
    rows = [[tuple(row) for row in versions] for versions in zip(*readings, strict=False)]
    chosen: list[int] = []

    def told_apart(index: int) -> tuple[int, int]:
        return len(set(zip(*(rows[each] for each in (*chosen, index)), strict=True))), len(set(rows[index]))

    for _turn in range(min(SAMPLE_ROWS, len(rows))):
        chosen.append(max((index for index in range(len(rows)) if index not in chosen), key=told_apart))
    return chosen
