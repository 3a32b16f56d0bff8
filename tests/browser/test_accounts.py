import re

from playwright.sync_api import expect

from tests.support.browsers import DESKTOP, axe_violations, overflows_sideways
from tests.support.people import NEW_PASSWORD, PASSWORD

RATED_MATCHES = """
from django.db import transaction
from games.variants.piles.options import PilesOptions as Options
from tests.support.matches import ended_match
with transaction.atomic():
    rival = Player.objects.create_user("rival", name="W" * 24, on_leaderboard=True)
    for seed in range(3):
        ended_match(Player.objects.get(username="mirabel"), rival, options=Options(), seed=seed, visibility="public")
"""


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def fill(page, **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(value)


def looks_right(page, heading):
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    assert axe_violations(page) == []
    assert not overflows_sideways(page)


def open_table(page):
    page.goto("/m/new/")
    fill(page, name="Mira")
    page.locator("main [name=name]").press("Enter")
    page.wait_for_url(re.compile(r"/m/\w{16}/"))
    return page.url.split("/")[4]


def test_a_guest_signs_up_forgets_the_password_and_finds_their_matches_on_another_device(new_page, server):
    phone, laptop = new_page(), new_page(DESKTOP, color_scheme="dark")
    code = open_table(phone)
    phone.goto("/me/")
    phone.get_by_role("link", name="Sign up").click()
    fill(phone, username="Mirabel", password1=PASSWORD, password2="a slip of the finger")
    press(phone, "Sign up")
    expect(phone.get_by_text("not the same")).to_be_visible()
    looks_right(phone, "Sign up")
    fill(phone, password1=PASSWORD, password2=PASSWORD)
    press(phone, "Sign up")
    looks_right(phone, "Your recovery code")
    phone.reload()
    recovery_code = phone.locator("#recovery-code").inner_text()
    server.shell(RATED_MATCHES)
    phone.get_by_role("link", name="I have written it down").click()
    looks_right(phone, "Mira")
    expect(phone.get_by_role("img", name=re.compile("in 3 matches"))).to_be_visible()
    phone.get_by_role("link", name="Not on the leaderboard").click()
    phone.get_by_label("Put me on the leaderboard").check()
    press(phone, "Save")
    expect(phone.get_by_text("Saved!")).to_be_visible()
    phone.get_by_role("main").get_by_role("link", name="My matches").click()
    phone.get_by_role("link", name=re.compile(r"Number \d+ on the leaderboard")).click()
    looks_right(phone, "Leaderboard")

    laptop.goto("/accounts/login/")
    looks_right(laptop, "Sign in")
    laptop.get_by_role("link", name="I forgot my password").click()
    fill(laptop, username="MIRABEL ", code=recovery_code, new_password1=NEW_PASSWORD, new_password2=NEW_PASSWORD)
    press(laptop, "Change my password")
    laptop.get_by_role("link", name="I have written it down").click()
    looks_right(laptop, "Mira")
    expect(laptop.get_by_role("link", name="Go to the table")).to_have_attribute("href", f"/m/{code}/")


def test_a_guest_moves_to_another_browser_and_the_old_table_lets_go(new_page):
    old, new = new_page(permissions=["clipboard-read", "clipboard-write"]), new_page()
    code = open_table(old)
    settings = old.context.new_page()
    settings.goto("/accounts/")
    looks_right(settings, "My settings")
    settings.get_by_role("link", name="Move to another device").click()
    press(settings, "Copy")
    expect(settings.get_by_text("Copied!")).to_be_visible()
    new.goto(settings.evaluate("navigator.clipboard.readText()"))
    press(new, "Yes, that is me")
    expect(new.get_by_role("link", name="Go to the table")).to_have_attribute("href", f"/m/{code}/")
    expect(old.get_by_role("button", name="Join")).to_be_visible()


def test_a_form_is_sent_once_and_works_again_after_back_and_a_new_token(page):
    page.goto("/m/new/")
    sent = page.evaluate("""() => {
      const form = document.querySelector("main form"), sent = [];
      addEventListener("submit", (event) => {
        if (!event.defaultPrevented) sent.push(form.elements.csrfmiddlewaretoken.value);
        event.preventDefault();
      });
      for (const token of ["first", "second tap", "back", "own script"]) {
        document.cookie = `csrftoken=${token}; path=/`;
        if (token === "back") dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
        if (token === "own script") form.dataset.then = "stay";
        form.requestSubmit();
      }
      return sent;
    }""")
    assert sent == ["first", "back", "back"]
