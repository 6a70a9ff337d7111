"""Typed answers on the built chapter."""

from playwright.sync_api import expect

from tests.browser.widgets import python_workers, violations


def corridor_question(page, server):
    page.goto(server.url + "planning/")
    return page.locator(".tb-question", has_text="corridor").first


def test_an_answer_is_judged_and_survives_a_reload_and_a_second_tab(new_page, server):
    page = new_page(viewport={"width": 360, "height": 700})
    question = corridor_question(page, server)
    box, reply = question.get_by_label("Your answer"), question.get_by_role("status")
    other = corridor_question(page.context.new_page(), server).get_by_label("Your answer")
    assert not python_workers(page)
    for typed, text in (("0.25 0.6 1", "number 2 is wrong"), ("1/4; 0,5; 100%", "Right")):
        box.fill(typed)
        expect(reply).to_be_empty()
        box.press("Enter")
        expect(reply).to_contain_text(text)
        assert violations(question) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(other).to_have_value(typed)
    page.reload()
    expect(box).to_have_value(typed)
    assert not python_workers(page)


def test_without_javascript_the_folded_answer_still_opens(new_page, server):
    question = corridor_question(new_page(java_script_enabled=False), server)
    expect(question.locator("input")).to_be_hidden()
    question.locator("summary").press("Enter")
    expect(question.locator("details p").first).to_be_visible()
