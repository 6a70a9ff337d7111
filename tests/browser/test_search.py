"""Material's own search, on the built chapter."""

from playwright.sync_api import expect

DEFINITIONS = {
    "policy iteration": "This loop is policy iteration",
    "discount": "The discount is its patience",
    "backup": "Using this rule on one state is a backup",
    "Value iteration": "This is value iteration",
    "contraction": "is called a contraction",
    "certificate": "We call the right-hand side a certificate",
    "policy": "A policy is an action for every state",
    "value": "The value of a state is",
    "policy evaluation": "is called policy evaluation",
    "optimal": "A policy that cannot be improved is optimal",
    "dynamic programming": "The method is dynamic programming",
    "discount factor": "The discount is its patience",
    "sweep": "Backing up every state once is a sweep",
    "contraction theorem": "A sweep multiplies the distance",
    "advantage": "how much better than usual",
    "slip": "The slip is the chance",
    "greedy": "A policy is greedy for some values",
}
LINKS = "items => items.map(item => item.querySelector('a').pathname)"


def test_a_definition_comes_first_and_the_guide_last_and_answers_nowhere(page, server):
    page.goto(server.url + "notation/")
    box, groups = (
        page.get_by_role("textbox", name="Search"),
        page.locator(".md-search-result__item"),
    )

    def search(query):
        box.fill("")
        box.press("End")
        expect(groups).to_have_count(0)
        box.fill(query)
        box.press("End")

    search("handrail")  # Only the answer to a challenge has it.
    expect(page.locator(".md-search-result__meta")).to_have_text("No matching documents")

    for query in ("solver", "exercises", "numbers"):  # Each is in a title of the guide.
        search(query)
        expect(groups.first).to_be_visible()
        in_guide = ["/guide/" in path for path in groups.evaluate_all(LINKS)]
        assert in_guide == sorted(in_guide) and not in_guide[0], query

    first = groups.first.locator("> a").nth(1)  # Under the name of its page.
    for query, words in DEFINITIONS.items():
        box.fill(query)
        box.press("End")
        expect(first).to_contain_text(words)
    first.click()
    expect(page.locator("p:has(> :target)", has_text=words)).to_be_in_viewport()
