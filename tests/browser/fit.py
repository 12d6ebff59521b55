"""Whether the tree fits its pane."""

from pathlib import Path

from tests.browser.harness import wait_until_idle

WINDOWS = {390: 844, 1024: 768, 1366: 768, 1920: 1080}
FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")
UNTIL_FITTED = Path(__file__).with_name("until_fitted.js").read_text(encoding="utf-8")


def faults(page):
    """In one call, so that nothing can move between the wait and the look."""
    script = f"async (viewer) => {{ await ({UNTIL_FITTED})(viewer); return ({FAULTS})(viewer); }}"
    return page.locator(".viewer").first.evaluate(script)


def click(page, selector, place=0):
    """Even where the sidebar lies over it, or it is disabled."""
    if page.locator(selector).count():
        page.locator(selector).nth(place).dispatch_event("click")


def assert_fits_at_every_width_and_several_steps(page):
    for width, height in WINDOWS.items():
        page.set_viewport_size({"width": width, "height": height})
        if page.url.startswith("http"):  # An exported file has no sidebar to slide, and no idle signal.
            wait_until_idle(page)
        for move in ("first", "next", "last", "back"):  # One back from the last is the deepest split.
            click(page, f"[data-move={move}]")
            found = faults(page)
            assert found == [], (width, move, found)
