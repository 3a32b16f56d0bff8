"""Which rows make a deck. The editor shows the same problems as they are typed: see editor-problems.js."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from games.engine.deck import MAX_FACE_LENGTH, MAX_FACES, MAX_GROUPS, MIN_FACES, MIN_GROUPS, Cell, fits_a_face


def checked(rows: Mapping[int, Sequence[Cell]]) -> list[list[Cell]]:
    """Rows come by their numbers. A ValidationError has every problem of those that fit in a deck."""
    filled = {number: list(cells) for number, cells in rows.items() if cells}
    if problems := [*_wrong_size(list(filled)), *_wrong_rows(dict(islice(filled.items(), MAX_GROUPS)))]:
        raise ValidationError(problems)
    return list(filled.values())


def _wrong_size(numbers: list[int]) -> Iterator[str]:
    if len(numbers) < MIN_GROUPS:
        message = _("A deck needs at least %(least)s rows of cards, and this has %(count)s.")
        yield message % {"least": MIN_GROUPS, "count": len(numbers)}
    elif len(numbers) > MAX_GROUPS:
        message = _("A deck can have %(most)s rows at most. From row %(row)s on, they do not fit.")
        yield message % {"most": MAX_GROUPS, "row": numbers[MAX_GROUPS]}


def _wrong_rows(rows: dict[int, list[Cell]]) -> Iterator[str]:
    first_in: dict[tuple[str, str], int] = {}
    for row, cells in rows.items():
        faces = [{"text": cell} if isinstance(cell, str) else cell for cell in cells]
        if len(faces) < MIN_FACES:
            message = _("Row %(row)s has only one card, %(face)s. Give it a partner, or take it out.")
            yield message % {"row": row, "face": _quoted(faces[0]["text"])}
        elif len(faces) > MAX_FACES:
            message = _("Row %(row)s has %(count)s cards. The most is %(most)s.")
            yield message % {"row": row, "count": len(faces), "most": MAX_FACES}
        else:
            for face in faces:
                # A picture's text counts too, since that is what a screen reader says and a log shows.
                first = min(
                    first_in.setdefault((part, face[part]), row) for part in ("text", "picture") if part in face
                )
                facts = {"row": row, "face": _quoted(face["text"]), "most": MAX_FACE_LENGTH, "first": first}
                if not fits_a_face(face["text"]):
                    yield _("Row %(row)s: %(face)s is too long. A card holds %(most)s characters.") % facts
                elif first != row:
                    yield (
                        _("Row %(row)s: %(face)s is in row %(first)s too. Make one row of the two, or change a card.")
                        % facts
                    )


def _quoted(face: str) -> str:
    shown = Truncator(face).chars(2 * MAX_FACE_LENGTH)
    # Or a sum would run backwards in a right-to-left sentence, and the number after a right-to-left face would jump.
    turns_text = get_language_bidi() or any(unicodedata.bidirectional(character) in ("R", "AL") for character in shown)
    return f"“\u2068{shown}\u2069”" if turns_text else f"“{shown}”"
