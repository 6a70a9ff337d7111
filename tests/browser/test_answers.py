"""Typed answers on the built chapter."""

import json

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
    for typed, text in (("0.25 0.6 1", "B = 0.6 is wrong"), ("C=100%; B=0,5; A=0.5²", "Right")):
        box.fill(typed)
        expect(reply).to_be_empty()
        box.press("Enter")
        expect(reply).to_contain_text(text)
        assert violations(question) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(other).to_have_value(typed)
    page.reload()
    expect(box).to_have_value(typed)
    expect(reply).to_contain_text("Right")
    assert not python_workers(page)

    [(name, text)] = page.evaluate(
        "Object.entries(localStorage).filter(([k]) => /answer-/.test(k))"
    )
    record = json.loads(text)
    assert (record["text"], record["verdict"]) == (typed, "right")
    assert record["title"].startswith("Question 1: What are the corridor's")
    # The record of a question whose right values have since changed.
    stale = json.dumps(record | {"edition": "earlier"})
    page.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, stale])
    page.reload()
    expect(box).to_have_value(typed)
    expect(reply).to_be_empty()
    box.fill("1")
    assert "verdict" not in page.evaluate("name => localStorage.getItem(name)", name)


def test_text_typed_before_the_script_stays_and_full_storage_is_reported(page, server):
    held = []
    page.route("**/assets/textbook/**/*.js", lambda route: held.append(route), times=1)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.goto(server.url + "planning/", wait_until="commit")
    form = page.locator(".tb-answer").first
    form.locator("input").fill("1, 2")
    form.locator("input").press("Enter")
    held[0].continue_()
    expect(form.get_by_role("status")).to_contain_text("could not save your answer")
    expect(form.locator("input")).to_have_value("1, 2")


def test_without_javascript_the_folded_answer_still_opens(new_page, server):
    question = corridor_question(new_page(java_script_enabled=False), server)
    expect(question.locator("input")).to_be_hidden()
    question.locator("summary").press("Enter")
    expect(question.locator("details p").first).to_be_visible()
