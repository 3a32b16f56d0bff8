import re
import unicodedata
from urllib.parse import unquote

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import codes

MAX_TYPED_LENGTH = 500
IN_A_LINK = re.compile(r"/[mc]/([a-z0-9-]+)", re.IGNORECASE)
PAIR = r"[a-z][\W_]*[0-9]"
# A whole code, as in an address, or a short one however it is spaced.
AMONG_WORDS = re.compile(
    rf"(?<![a-z0-9])(?:(?:[a-z][0-9]){{{codes.LONG_LENGTH // 2}}}|(?:{PAIR}[\W_]*){{{codes.LENGTH // 2 - 1}}}{PAIR})"
    r"(?![a-z0-9])",
    re.IGNORECASE,
)


class CodeForm(forms.Form):
    """A table's code however it is typed, or a link to any page of that table, even among other words."""

    code = forms.CharField(
        max_length=MAX_TYPED_LENGTH, error_messages={"required": _("Type a code, or paste a link to a table.")}
    )

    def clean_code(self) -> str:
        # Some keyboards type full-width letters and digits.
        typed = codes.as_meant(unicodedata.normalize("NFKC", unquote(self.cleaned_data["code"])))
        link = IN_A_LINK.search(typed)
        among_words = AMONG_WORDS.search(typed)
        code = codes.tidy(link[1] if link else among_words[0] if among_words else typed)
        if len(code) not in (codes.LENGTH, codes.LONG_LENGTH):
            raise forms.ValidationError(_("A code has 8 letters and numbers, like K7M2 R9T5."))
        return code
