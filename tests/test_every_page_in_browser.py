"""Opens every page on a small phone, in Dutch."""

from tests.browser import PHONE, assert_usable
from tests.routes import World, all_routes

# What a route shows only with a question in its address.
VARIANTS = (
    "/new/?preset=nk",
    "/manage/test-cup/rounds/3/",
    "/manage/test-cup/desk/?round=2&table=1&seat_0=5&seat_1=5",
    "/e/test-cup/standings/?after=1",
    "/manage/test-cup/share/?after=1",
)


def test_no_page_scrolls_sideways_asks_another_host_or_has_a_serious_violation(visit, organiser):
    world = World(organiser)
    page = visit("/", PHONE, organiser, language="nl")
    paths = [world.path(route) for route in all_routes() if not route.is_api and "language" not in route.pattern]
    checked, faults = set(), []
    for path in (*paths, "/api/v1/", *VARIANTS):
        answer = page.request.get(path, max_redirects=0)
        if answer.status == 200 and answer.text().lstrip().lower().startswith("<!doctype html"):
            page.goto(path)
            checked.add(path)
            try:
                assert_usable(page)
            except AssertionError as fault:
                faults.append(str(fault))
    assert faults == []
    assert len(checked) > 80
