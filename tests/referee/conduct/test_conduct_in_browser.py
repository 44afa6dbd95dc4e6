from django.urls import reverse
from playwright.sync_api import expect

from referee.domain.cases.calls import answer_call, call_referee
from tests.browser import PHONE, assert_usable, press, wake
from tests.helpers import BY
from tournaments.domain.events.settings import update_event

# Counts what a person would hear and feel.
LISTEN = """() => {
    window.rung = { tones: 0, buzzes: 0 };
    OscillatorNode.prototype.start = () => { rung.tones += 1; };
    OscillatorNode.prototype.stop = () => {};
    navigator.vibrate = () => { rung.buzzes += 1; };
}"""


def three_taps(page, offence):
    page.get_by_role("link", name="1", exact=True).tap()
    page.get_by_text("Player 2b").tap()
    page.get_by_role("button", name=offence).tap()


def test_three_taps_note_an_offence_and_a_repeat_proposes_the_ladder(visit, organiser, event, table):
    update_event(event, BY, house_rules="No drinks on the table.")
    page = visit(reverse("conduct", args=[event.slug]), PHONE, organiser)
    three_taps(page, "Hesitating")
    expect(page.get_by_text("Noted for Player 2b: Hesitating")).to_be_visible()
    assert (event.conduct_notes.count(), event.cases.count()) == (1, 0)
    assert_usable(page)

    three_taps(page, "No drinks on the table.")
    expect(page.get_by_text("The ladder proposes: a warning")).to_be_visible()
    assert_usable(page)
    press(page, "Give this sanction")
    expect(page.get_by_text("A warning for Player 2b.")).to_be_visible()


def test_a_call_rings_until_it_is_answered_and_only_vibrates_once_muted(visit, organiser, event, table):
    for route, at in zip(("referee-queue", "conduct"), table.round.tables.all(), strict=False):
        page = visit("/", PHONE, organiser)
        page.clock.install()
        page.goto(reverse(route, args=[event.slug]))
        page.evaluate(LISTEN)
        page.get_by_role("heading", level=1).tap()
        expect(page.locator("#sound")).to_have_text("Turn the sound off")

        call = call_referee(at, BY)
        wake(page)
        expect(page.locator("[data-call]")).to_be_visible()
        assert page.evaluate("rung") == {"tones": 4, "buzzes": 1}
        page.locator("#sound").tap()
        page.clock.fast_forward(30_000)
        assert page.evaluate("rung") == {"tones": 4, "buzzes": 2}

        answer_call(call, "Bert")
        expect(page.locator("[data-call]")).to_have_count(0, timeout=20_000)
        page.clock.fast_forward(30_000)
        assert page.evaluate("rung") == {"tones": 4, "buzzes": 2}


def test_a_tab_behind_another_rings_also_where_storage_is_blocked(visit, organiser, event, table):
    page = visit("/", account=organiser)
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('Blocked'); } })")
    page.clock.install()
    page.goto(reverse("referee-queue", args=[event.slug]))
    page.evaluate(LISTEN)
    page.get_by_role("heading", level=1).click()
    expect(page.locator("#sound")).to_have_text("Turn the sound off")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    call_referee(table, BY)
    page.clock.fast_forward(10_000)
    page.wait_for_function("() => rung.tones === 4")
