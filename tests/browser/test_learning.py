"""The lesson from start to finish, and terms that explain themselves."""

import pytest

from tests.browser.harness import press, wait_until_idle

RIGHT_ANSWERS = ["Always", "outlook", "hot", "0.5", "outlook", "humidity", "no", "Grow to fit it"]
FITS = "(boxes) => boxes.every((box) => box.scrollWidth <= box.clientWidth + 1)"


def press_by_keyboard(page, name):
    for _ in range(60):
        page.keyboard.press("Tab")
        if (
            page.evaluate(
                "document.activeElement.matches('button') && document.activeElement.innerText.trim()"
            )
            == name
        ):
            page.keyboard.press("Enter")
            return wait_until_idle(page)
    raise AssertionError(f"Tab never reaches {name}.")


@pytest.mark.parametrize(("width", "use"), [(1366, press_by_keyboard), (390, press)])
def test_the_whole_lesson(width, use, visit, expect):
    page = visit("learn", width=width)
    for number, answer in enumerate(RIGHT_ANSWERS, 1):
        expect(page.locator(".say.lead")).to_contain_text(f"{number} of 8")
        use(page, answer)
        expect(page.locator(".st-key-lesson_reply")).to_contain_text(
            "sorts the days" if number == 2 else "Right."
        )
        assert page.locator("[data-testid=stMain], .say").evaluate_all(FITS)
        use(page, "Next" if number < len(RIGHT_ANSWERS) else "Practise")
    expect(page.get_by_role("tab", name="Practise")).to_have_attribute("aria-selected", "true")


def test_a_term_explains_itself_on_hover_and_focus(visit, expect):
    page = visit()
    tip = page.locator("#glossary-tip")
    page.locator(".sentence .term", has_text="gain").hover()
    expect(tip).to_contain_text("H(Y) − H(Y|X), also called information gain or mutual information")
    page.locator(".say .term", has_text="split by").focus()
    expect(tip).to_contain_text("The dashed chord")
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    page.locator("#n0 text", has_text="H 0.940").hover(force=True)
    expect(tip).to_contain_text("measures how mixed")
    page.get_by_role("radio", name="CART").hover()
    expect(tip).to_contain_text("always splits two ways")
    press(page, "Next")
    expect(page.locator(".sentence .term", has_text="bits")).to_be_visible()


def test_a_term_explains_itself_on_a_tap(visit, expect):
    page = visit(width=390, has_touch=True)
    page.locator(".sentence .term", has_text="bits").tap()
    expect(page.locator("#glossary-tip")).to_contain_text("The unit of entropy")
    box = page.locator("#glossary-tip").bounding_box()
    assert 0 <= box["x"] <= 390 - box["width"]
