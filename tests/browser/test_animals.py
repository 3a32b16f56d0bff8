"""Choosing an animal, and seeing it everywhere."""

from playwright.sync_api import expect

from tests.browser.tables import open_table, post
from tests.support.browsers import axe_violations


def pick(page, animal):
    page.get_by_role("dialog").get_by_role("button", name=animal).press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_an_animal_is_chosen_before_joining_and_in_the_room_and_everybody_sees_it(new_page):
    ada, bo = new_page(reduced_motion="reduce"), new_page()
    path = open_table(ada, animal="cat", bots=1)
    bo.goto(path)
    join = bo.get_by_role("button", name="Join", exact=True)
    expect(join).to_be_in_viewport(ratio=1)
    bo.get_by_role("button", name="Choose your animal").click()
    assert axe_violations(bo) == []
    pick(bo, "Crab")
    expect(bo.get_by_role("button", name="Choose your animal Crab")).to_be_focused()
    join.click()
    faces = ada.locator("#players .mascot")
    expect(faces.nth(1)).to_have_attribute("data-face", "crab")

    post(ada, f"{path}join/", shared="on", name="Pip")
    ada.get_by_role("button", name="Choose an animal for Pip").click()
    pick(ada, "Unicorn")
    expect(ada.locator("header .mascot")).to_have_attribute("data-face", "cat")
    expect(bo.locator("#players .mascot").nth(2)).to_have_attribute("data-face", "unicorn")
    ada.get_by_role("button", name="Choose an animal for Ada").click()
    expect(ada.get_by_role("button", name="Cat", pressed=True)).to_be_focused()
    pick(ada, "Lion")
    expect(ada.locator("header .mascot")).to_have_attribute("data-face", "lion")

    bo.goto("/me/")
    expect(faces.nth(1).locator(".if-doze").first).to_be_visible()
    expect(faces.nth(1).locator(".eyes")).to_be_hidden()

    ada.get_by_role("button", name="Choose an animal for Pip").click()
    post(ada, f"{path}start/")
    expect(ada.get_by_role("dialog")).to_be_hidden()
    for animal in "lion", "crab", "unicorn", "otter":
        expect(ada.locator(f"#play [data-face={animal}]").first).to_be_visible()
