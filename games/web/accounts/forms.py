"""The forms of an account. Their sentences are our own: Django's are long for a child, and few exist in Frisian."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.models.player import MAX_USERNAME_LENGTH, validate_username
from games.services.common import limits, site, spelling
from games.services.people import credentials, players
from games.services.people.names import MADE_UP_NAMES, is_made_up, made_up_name
from games.web.accounts import attempts
from games.web.common import identity
from games.web.common.fields import AnimalField, NameField

MAX_PASSWORD_LENGTH = 256
MESSAGES = {"required": _("Please fill this in."), "max_length": _("That is too long. The most is %(limit_value)s.")}
TAKEN = _("Somebody has that username already. Please try another.")
WEAK_PASSWORD = {
    "password_too_short": _("That is too short. Use 8 letters or more."),
    "password_too_common": _("That password is too easy to guess."),
    "password_too_similar": _("That is too much like your username or email."),
}


def username_field(**kwargs: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"})
    return forms.CharField(
        label=_("Username"), max_length=MAX_USERNAME_LENGTH, widget=widget, error_messages=MESSAGES, **kwargs
    )


def password_field(label: Any, autocomplete: str = "new-password", **kwargs: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(
        label=label, max_length=MAX_PASSWORD_LENGTH, strip=False, widget=widget, error_messages=MESSAGES, **kwargs
    )


def new_password_field(label: Any) -> forms.CharField:
    return password_field(label, help_text=_("8 letters or more. Three silly words make a good one."))


def email_field(label: Any, **kwargs: Any) -> forms.EmailField:
    messages = {**MESSAGES, "invalid": _("That does not look like an email address.")}
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(label=label, max_length=254, widget=widget, error_messages=messages, **kwargs)


def optional_email_field() -> forms.EmailField:
    help_text = _("Only for a forgotten password. A parent's address is fine.")
    return email_field(_("Email, if you like"), required=False, help_text=help_text)


def check_new_password(form: forms.BaseForm, first: str, second: str, player: Player | None) -> None:
    password, again = form.cleaned_data.get(first), form.cleaned_data.get(second)
    if not password:
        return
    try:
        password_validation.validate_password(password, player)
    except ValidationError as error:
        weakness = error.error_list[0]
        form.add_error(first, WEAK_PASSWORD.get(weakness.code or "", weakness))
    if again and again != password:
        form.add_error(second, _("The two passwords are not the same."))


def offer_to_leave_guest(form: forms.BaseForm, request: HttpRequest) -> None:
    """A guest's matches follow whoever signs in, unless the device is shared and they say so."""
    if (guest := identity.guest_in(request)) and not guest.is_banned:
        form.fields["leave_guest"] = forms.BooleanField(
            required=False,
            label=_("I am not %(name)s") % {"name": guest.name},
            help_text=_(
                "Tick this if somebody else played here. They keep their matches, and are back when you sign out."
            ),
        )


def _keep_fixed_name(form: forms.BaseForm, player: Player) -> None:
    if why := players.why_name_is_fixed(player):
        form.fields["name"].help_text = why
        form.fields["name"].widget.attrs["readonly"] = True


class SignUpForm(forms.Form):
    username = username_field(help_text=_("For signing in. Make one up: not your real name."))
    name = NameField(
        label=_("Name at the table"), help_text=_("Other players see this. Leave it empty, and we make one up.")
    )
    password1 = new_password_field(_("Password"))
    password2 = password_field(_("Password again"))
    email = optional_email_field()

    def __init__(self, *args: Any, guest: Player | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._guest = guest
        if guest:
            self.initial["name"] = guest.name
            _keep_fixed_name(self, guest)
        if not settings.SNAP_SENDS_EMAIL:
            del self.fields["email"]
        if not site.current().typed_names:
            del self.fields["name"]

    def clean_username(self) -> str:
        username = Player.normalize_username(self.cleaned_data["username"])
        validate_username(username)
        if len(username) > MAX_USERNAME_LENGTH:
            raise ValidationError(MESSAGES["max_length"], params={"limit_value": MAX_USERNAME_LENGTH})
        if not any(char.isalnum() for char in username):
            raise ValidationError(_("A username needs a letter or a number."))
        if Player.objects.filter(username=username).exists():
            raise ValidationError(TAKEN)
        return username

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        player = Player(username=data.get("username", ""), email=data.get("email", ""))
        check_new_password(self, "password1", "password2", player)
        if not self.errors and not data.get("name"):
            guest = self._guest
            is_asked = "name" in self.data and "name" in self.fields
            name = guest.name if guest and (not is_asked or guest.has_fixed_name) else made_up_name()
            data["name"] = name if "name" in self.fields or is_made_up(name) else made_up_name()
        return data


class LimitedLogin(AuthenticationForm):
    """Counts attempts. The admin's sign-in form is built on it too."""

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request is not None
        with attempts.signing_in(self.request, self.cleaned_data["username"]):
            return super().clean()


class SignInForm(LimitedLogin):
    username = username_field()
    password = password_field(_("Password"), "current-password")
    error_messages = {**LimitedLogin.error_messages, "invalid_login": _("That username and password do not match.")}

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(request, *args, **kwargs)
        offer_to_leave_guest(self, request)


def owner_of_new_password(request: HttpRequest, username: str) -> Player | None:
    """The account, if the posted new password is its password already: the first of two taps has set it."""
    form = SignInForm(request, {"username": username, "password": request.POST.get("new_password1")})
    return form.get_user() if form.is_valid() else None


class NewPasswordForm(forms.Form):
    new_password1 = new_password_field(_("New password"))
    new_password2 = password_field(_("New password again"))

    def __init__(self, user: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean(self) -> dict[str, Any]:
        check_new_password(self, "new_password1", "new_password2", self.user)
        return self.cleaned_data

    def save(self) -> Player:
        hashed = make_password(self.cleaned_data["new_password1"])
        credentials.store_password(self.user, hashed, unless_changed=True)
        return self.user


class OwnPasswordField(forms.CharField):
    """Asked before a change that the next person at a shared device must not be able to make."""

    def __init__(self, player: Player, label: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": "current-password"})
        super().__init__(label=label, strip=False, widget=widget, error_messages=MESSAGES)
        self._player = player

    def validate(self, value: str) -> None:
        super().validate(value)
        count = ("own_password", str(self._player.pk), self._player.password)
        limits.spend(*count)
        if not self._player.check_password(value):
            raise ValidationError(_("That is not your password."))
        limits.forgive(*count)


class ChangePasswordForm(NewPasswordForm):
    def __init__(self, user: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        self.fields = {"old_password": OwnPasswordField(user, _("Old password")), **self.fields}


class ConfirmForm(forms.Form):
    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not player.is_guest:
            self.fields["password"] = OwnPasswordField(player, _("Your password"))


class EmailForm(ConfirmForm):
    email = optional_email_field()


class ProfileForm(forms.Form):
    name = NameField(
        label=_("Name at the table"),
        required=True,
        error_messages=MESSAGES,
        help_text=_("Other players see this, in your old matches too."),
    )
    on_leaderboard = forms.BooleanField(
        required=False,
        # So that a page which has stood open does not undo a choice made elsewhere since.
        show_hidden_initial=True,
        label=_("Put me on the leaderboard"),
        help_text=_("Then everybody can see your name, rating, figures and public matches."),
    )

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data, initial={"name": player.name, "on_leaderboard": player.on_leaderboard})
        _keep_fixed_name(self, player)
        if not site.current().typed_names:
            made_up = [] if player.has_fixed_name else map(gettext, MADE_UP_NAMES)
            offered = sorted({player.name, *made_up}, key=spelling.sort_key)
            self.fields["name"].widget = forms.Select(choices=[(name, name) for name in offered])
        if player.is_guest or not site.current().strangers:
            del self.fields["on_leaderboard"]


class AnimalForm(forms.Form):
    animal = AnimalField(required=True)
    occupant = forms.IntegerField(label=_("Player"), min_value=1, max_value=2**63 - 1, required=False)
