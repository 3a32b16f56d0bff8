"""The two ways back into an account: a recovery code, or a link by email."""

from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordResetForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.forms import accounts
from games.models import Player
from games.services.people import attempts, credentials

WRONG_CODE = _("That username and recovery code do not match.")


class RecoverForm(forms.Form):
    username = accounts.username_field()
    code = forms.CharField(
        label=_("Recovery code"),
        max_length=60,
        error_messages=accounts.MESSAGES,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}),
    )
    new_password1 = accounts.new_password_field(_("New password"))
    new_password2 = accounts.password_field(_("New password again"))

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._request = request
        accounts.offer_to_leave_guest(self, request)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "username" in data and "code" in data:
            with attempts.signing_in(self._request, data["username"]):
                data["player"] = player = Player.objects.account_named(data["username"])
                if player is None or not credentials.is_recovery_code(player, data["code"]):
                    raise ValidationError(WRONG_CODE)
            accounts.check_new_password(self, "new_password1", "new_password2", player)
        return data


class ResetByEmailForm(PasswordResetForm):
    email = accounts.email_field(_("Email"))
