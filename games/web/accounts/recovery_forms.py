"""The two ways back into an account: a recovery code, or a link by email."""

import logging
from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordResetForm
from django.core.exceptions import ValidationError
from django.core.mail import get_connection, send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.services.people import credentials, hashing
from games.web.accounts import attempts
from games.web.accounts import forms as accounts
from games.web.common import browsers

logger = logging.getLogger(__name__)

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
            browser = browsers.key_of(self._request)
            with attempts.recovering(self._request, data["username"]):
                data["player"] = player = Player.objects.account_named(data["username"])
                seed = credentials.recovery_seed(browser, data["code"], data.get("new_password1", ""))
                if player is None or not (
                    credentials.is_recovery_code(player, data["code"]) or credentials.code_issued_from(player, seed)
                ):
                    raise ValidationError(WRONG_CODE)
            accounts.check_new_password(self, "new_password1", "new_password2", player)
        return data


class ResetByEmailForm(PasswordResetForm):
    email = accounts.email_field(_("Email"))

    def get_users(self, email: str) -> Any:
        users = list(super().get_users(email))
        hashing.give_back_connection()
        return users

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A failure becomes an error of the form. Django would only log it."""
        try:
            # Opened whether or not anybody has that address, so that a failure does not give that away.
            hashing.give_back_connection()
            with get_connection() as self._mail_server:
                super().save(*args, **kwargs)
        except (OSError, ValueError) as error:
            logger.error("a password-reset email could not be sent: %r", error)
            self.add_error(None, _("We could not send the email. Try again later, or use your recovery code."))

    def send_mail(  # type: ignore[override]
        self, subject_template: str, body_template: str, context: dict[str, Any], sender: str, to: str, **html: Any
    ) -> None:
        subject, body = (render_to_string(template, context) for template in (subject_template, body_template))
        send_mail(subject.strip(), body, sender, [to], connection=self._mail_server)
