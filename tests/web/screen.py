"""The parts of the page that most tests use."""

from tests.accounts.people import PASSWORD

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
"""A PNG, in base 64."""


def box(page):
    return page.get_by_role("textbox", name="Message", exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def send(page, text, key="Enter"):
    box(page).fill(text)
    box(page).press(key)


def replies(page):
    return page.locator("[data-role=assistant] > .markdown")


def sent(page):
    return page.locator("[data-role=user] p")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def notes(page):
    return page.locator("[data-role=note]")


def panel(page):
    return page.get_by_role("complementary", name="Panel")


def facts(place):
    """Each name with its value."""
    return place.locator("dl > div")


def card(page, tool):
    return page.locator(f"[data-tool={tool}]")


def confirm_candidate(field):
    """Enter as Safari reports it when it confirms an input method's candidate. Tells if its default was prevented."""
    return field.evaluate("""field => {
        field.dispatchEvent(new CompositionEvent("compositionend", {bubbles: true}));
        const init = {key: "Enter", keyCode: 229, isComposing: false, bubbles: true, cancelable: true};
        return !field.dispatchEvent(new KeyboardEvent("keydown", init));
    }""")


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def items(page, name):
    return region(page, name).get_by_role("listitem")


def fill(place, boxes):
    """Fills the boxes, by their labels, and presses Enter in the last."""
    for label, text in boxes.items():
        field = place.get_by_label(label, exact=True).and_(place.locator("input"))
        field.fill(text)
    field.press("Enter")


def dialog(page):
    return page.get_by_role("dialog")


def confirm(page, action):
    button(dialog(page), action).click()
    dialog(page).wait_for(state="detached")


def log_in(page, email="ann@example.com", password=PASSWORD):
    fill(page, {"E-mail address": email, "Password": password})
