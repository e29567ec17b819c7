"""The inspector's page in headless Chromium, and its channel over HTTP."""

import os
import shutil
import urllib.error

import pytest
from playwright.sync_api import expect, sync_playwright

PATH = "/webhooks/inspector/"
expect.set_options(timeout=60_000)


@pytest.fixture
def page(server):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=chromium, args=arguments)
        page, requested, errors = browser.new_page(viewport={"width": 1100, "height": 780}), [], []
        page.on("request", lambda request: requested.append(request.url))
        page.on("pageerror", errors.append)
        page.goto(server.url + PATH)
        expect(page.locator("#samples button")).to_have_count(2)
        yield page
        browser.close()
    assert not errors and all(url.startswith(server.url + PATH) for url in requested)


def keep(page, name):
    """Set SCREENSHOTS to a folder to look at the page."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def test_two_samples_get_different_replies_and_forgetting_empties_the_traits(page):
    page.get_by_role("button", name="fed-up").click()
    expect(page.locator("#log")).to_contain_text("comes across as direct")
    page.get_by_role("button", name="cheerful").click()
    expect(page.locator("#log")).to_contain_text("comes across as warm")
    expect(page.locator("#traits progress")).to_have_count(5)
    expect(page.locator("#traits")).to_contain_text("weighed most")
    keep(page, "inspector")
    page.get_by_role("button", name="Forget me").click()
    expect(page.locator("#traits")).to_contain_text("50 more words")


def test_it_works_by_keyboard_at_phone_width_and_shows_markup_as_text(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.keyboard.type("Morning. Do you sell <b>bells</b><img/src=x/onerror=alert(1)>?\n")
    expect(page.locator("#acts")).to_contain_text("greeting")
    expect(page.locator("#acts")).to_contain_text("<b>bells</b>")
    expect(page.locator("#emotion")).to_contain_text("neutral")
    expect(page.locator("#intents progress")).to_have_count(3)
    assert page.locator("b, img").count() == 0 and page.evaluate("document.documentElement.scrollWidth") <= 360
    keep(page, "phone")
    for key in ("Tab", "Tab", "Enter"):  # past Send, to the forget button
        page.keyboard.press(key)
    expect(page.locator("#log")).to_contain_text("forgotten")


def test_the_channel_serves_only_conversations_that_it_issued(server):
    server.say("rest-user", "I need a bike")
    first, second = (server.request(PATH + "conversations", {})["key"] for _ in range(2))
    assert first != second and len(first) >= 32
    for key in ("rest-user", "", None, first[:-1], "é"):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            server.request(PATH + "messages", {"key": key, "text": "monday"})
    server.request(PATH + "messages", {"key": first, "text": "I need a bike"})
    answer = server.request(PATH + "messages", {"key": second, "text": "hello", "sender": "rest-user"})
    assert answer["personality"]["words"] == 1 and server.tracker("rest-user")["slots"]["dialogue_act"] == "request"
