"""The two shortest ways from the start page to a village evening's first draw. Each gives its steps and fields."""

import re

from playwright.sync_api import expect

TEAMS = [("Ans Bos", "Bep Kok"), ("Cor Mol", "Dik Vos"), ("Eef Pol", "Fie Rog"), ("Gijs Tak", "Hein Zee")]
VISIBLE_FIELDS = """() => [...document.querySelectorAll("input, select, textarea")]
    .filter((field) => field.checkVisibility() && !["hidden", "submit"].includes(field.type))
    .map((field) => field.name)"""


class Walk:
    """A step is a tap or a filled-in field. A group of radio buttons is one field, and a page's fields count once."""

    def __init__(self, page):
        self.page, self.steps, self.fields = page, [], {}
        self.look()

    def look(self):
        heading = self.page.locator("h1").first.inner_text()
        self.fields |= dict.fromkeys(f"{heading}: {name}" for name in self.page.evaluate(VISIBLE_FIELDS))

    def tap(self, role, name):
        with self.page.expect_event("load"):
            self.page.get_by_role(role, name=re.compile(f"^(?:{name})$")).first.click()
        self.steps.append(name)
        self.look()

    def fill(self, label, text):
        self.page.get_by_label(label).fill(text)
        self.steps.append(label)

    def make_event(self):
        self.tap("link", "New event")
        self.tap("heading", "Village evening")
        self.fill("Name of the event", "In the village hall")
        self.fill("Date", "2027-03-13")
        self.tap("button", "Make the event")

    def draw(self):
        self.tap("link", "What next")
        self.tap("button", "Draw round 1")
        expect(self.page.locator(".tables > li")).to_have_count(len(TEAMS) // 2)
        return self.steps, list(self.fields)


def with_a_list(page):
    walk = Walk(page)
    walk.make_event()
    walk.tap("link", "Import a list")
    walk.fill("Or paste the cells", "\n".join(map("\t".join, [("Player 1", "Player 2"), *TEAMS])))
    walk.tap("button", "Show the preview")
    walk.tap("button", "Add them")
    return walk.draw()


def by_hand(page):
    walk = Walk(page)
    walk.make_event()
    walk.tap("link", "Add by hand")
    for first, second in TEAMS:
        walk.fill("Player 1", first)
        walk.fill("Player 2", second)
        walk.tap("button", "Add")
    return walk.draw()
