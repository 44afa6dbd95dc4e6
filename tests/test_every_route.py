"""Walks every route with every role. A new route is closed to outsiders and staff until it is listed here."""

import re

import pytest
from django.db import transaction
from django.test import Client
from rest_framework.authtoken.models import Token

from keezen_site.models import Failure
from tests.helpers import make_event, make_organiser
from tests.pdfs import text_of
from tests.routes import CONTACT_DETAILS, World, all_routes
from tournaments.codes import show_code
from tournaments.models import Staff
from tournaments.permissions import STAFF_SESSION_KEY

EVENT = r"(manage/<slug>|api/v1/events/<slug>)/"
TABLE = r"(referee/)?rounds/<round_number>/tables/<number>/"


def anywhere(*patterns):
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns))


# Each pattern matches “method route”.
FOR_ALL = anywhere(
    r"\w+ (healthz|login/|logout/|password/|language/.*|time/|t/|record/|pocket-referee/|e/<slug>/.*|c/.*)?",
    r"get (record/practice/|help/.*)",
    r"get (p/<profile>/|h/<roll>/|api/v1/(public-players/<profile>|honours/<roll>)/)",
    r"get api/v1/(schema/|events/|pocket-referee/|championships/<championship>/(standings.*)?)?",
    r"get api/v1/events/<slug>/(entries/|entries/<number>/places/|standings.*|stages/<number>/.*|games/)?",
    r"get api/v1/events/<slug>/(rounds/|rounds/<number>/(clock/)?|registration/|announcements/|prize-giving/)",
    rf"get api/v1/events/<slug>/{TABLE}(result|live|replay|review)/",
    r"get api/v1/events/<slug>/game-of-the-day/",
    r"get api/v1/events/<slug>/(questions|prizes)/",
    r"get api/v1/events/<slug>/(logo|sponsors|sponsors/<key>/image)/",
    r"post api/v1/events/<slug>/register/",
)
FOR_ANY_ORGANISER = anywhere(
    r"\w+ (new/|demo/|upload/|account/(\w+/)?|championships/(new/)?|players/(duplicates/|namesakes/)?)",
    r"\w+ api/v1/(events|event-files|championships|players|players/duplicates|players/merge-namesakes)/",
    r"\w+ (api/v1/)?players/erase/",
    r"\w+ (players/(ratings/|honours/|links.*)|api/v1/(ratings/|honours/|players/links.*))",
    r"get api/v1/(organisers|snapshots)/|post api/v1/event-files/compare/",
    r"\w+ (api/v1/)?history/(preview/)?",
    # Only looks among the organiser's own invitations.
    r"post account/invitations/<pk>/withdraw/",
)
FOR_ALL_STAFF = (
    rf"\w+ {EVENT}(hall/|live/|rounds/|standings.*|clock/|announcements/.*|projector/|paper/(?!cards).*|logs/)?",
    rf"get {EVENT}logs/set-aside/(<pk>/)?",
    r"\w+ manage/<slug>/rounds/<number>/",
    rf"\w+ {EVENT}rounds/<number>/(clock/.*|recorders/)",
    rf"get {EVENT}({TABLE}(reports/)?|tie-at-cut/|verification/)",
    rf"\w+ {EVENT}{TABLE}(log/(?!correct).*|replay/|review/|verification/|recorder/|extend/|dispute/|call/|cases/)",
    rf"post api/v1/events/<slug>/{TABLE}reports/dismiss/",
    rf"\w+ {EVENT}{TABLE}photos/|get {EVENT}({TABLE}photos/<pk>/|rounds/<number>/evidence/)",
)
ALLOWED = {
    "visitor": FOR_ALL,
    "another event's staff": FOR_ALL,
    "another organiser": anywhere(FOR_ALL.pattern, FOR_ANY_ORGANISER.pattern),
    "desk": anywhere(
        FOR_ALL.pattern,
        *FOR_ALL_STAFF,
        rf"(?!delete .*<number>/$)\w+ {EVENT}entries/(?!import/|tonight/|<number>/delete/).*",
        rf"\w+ {EVENT}(desk/|check-in/(<number>/)?|sign-ups/.*|mails/.*|prize-giving/.*|paper/cards.*)",
        rf"\w+ {EVENT}(share|article)/",
        r"put api/v1/events/<slug>/prizes/jury-<key>/",
        r"\w+ manage/<slug>/registration/(pair/|mails/.*|<pk>/.*)?",
        rf"\w+ {EVENT}{TABLE}(result/.*|remove-result/|reports/.*)?",
    ),
    "referee": anywhere(
        FOR_ALL.pattern,
        *FOR_ALL_STAFF,
        rf"\w+ {EVENT}(audit/|referee/.*|pocket-referee/.*|queue/|calls/.*|cases/.*|logs/verify/|verification/)",
        rf"\w+ {EVENT}{TABLE}(feature/|featured/|log/correct/|take-up/|penalty/)",
        rf"\w+ {EVENT}(conduct/.*|rounds/<number>/spot-checks/|{TABLE}(conduct/|spot-check/|photos/.*))",
    ),
}


def client_for(account=None, staff=None):
    """One client for the pages, and one for the API."""
    client, key = Client(raise_request_exception=True), None
    if account:
        client.force_login(account)
        key = Token.objects.get_or_create(user=account)[0].key
    if staff:
        session = client.session
        session[STAFF_SESSION_KEY] = [key := staff.secret]
        session.save()
    return client, Client(headers={"Authorization": f"Token {key}"} if key else {})


def ask(clients, route, method, path):
    """Leaves the database and the cookies as they were."""
    client = clients[route.is_api]
    cookies = client.cookies.copy()
    body = {"data": {}, "content_type": "application/json"} if route.is_api and method != "get" else {}
    with transaction.atomic():
        response = getattr(client, method)(path, **body)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.update(cookies)
    return response, text_of(response)


def is_refusal(response):
    return response.status_code in (401, 403, 404, 405) or response.get("Location", "").startswith("/login/")


def takes_a_secret(route):
    return "<code>" in route.pattern or "<secret>" in route.pattern


@pytest.fixture
def world(organiser):
    return World(organiser)


@pytest.mark.parametrize("role", ALLOWED)
def test_a_role_gets_only_its_own_routes_and_sees_no_secret(world, role):
    other = make_organiser("Bram")
    elsewhere = Staff.objects.create(event=make_event(other, 0, name="Elsewhere"), name="Cis", role="referee")
    clients = {
        "visitor": lambda: client_for(),
        "another organiser": lambda: client_for(other),
        "another event's staff": lambda: client_for(staff=elsewhere),
    }.get(role, lambda: client_for(staff=world.staff[role]))()
    _recorder_code, *never_shown = world.secrets
    closed = [*never_shown] if role == "desk" else [*never_shown, *CONTACT_DETAILS, world.entry.code]
    if role not in world.staff:
        closed += [_recorder_code, world.table.code]
    closed += [show_code(secret) for secret in closed]

    faults = []
    for route in all_routes():
        for method in () if takes_a_secret(route) else route.methods:
            response, text = ask(clients, route, method, world.path(route))
            if not is_refusal(response) and not ALLOWED[role].fullmatch(f"{method} {route.pattern}"):
                faults.append(f"{method} {route.pattern} answers {response.status_code}")
            faults += [f"{method} {route.pattern} shows {secret}" for secret in closed if secret in text]
    assert faults == []


def test_the_organiser_reaches_every_route_so_the_walk_means_something(world, organiser):
    clients = client_for(organiser)
    refused = {
        route.pattern
        for route in all_routes()
        if all(is_refusal(ask(clients, route, method, world.path(route))[0]) for method in route.methods)
    }
    # These need a secret, a form or a situation that this walk does not have.
    assert refused == {
        *("password/<secret>/", "phone-check/<secret>/", "t/<code>/answer/", "players/<pk>/different/"),
        "api/v1/events/<slug>/rounds/<round_number>/tables/<number>/corrected-winner/",
        "api/v1/events/<slug>/game-of-the-day/",
        "join/<secret>/restore/",
        "me/<secret>/<slug>/games/<round_number>/<number>/",
        "api/v1/own-page/<secret>/events/<slug>/rounds/<round_number>/tables/<number>/replay/",
    }


def test_a_private_link_opens_nothing_with_a_wrong_code_and_nobody_elses_secrets_with_the_right_one(world):
    clients, faults = client_for(), []
    others = [*world.event.entries.exclude(number=1).values_list("code", flat=True), world.staff["referee"].secret]
    for route in filter(takes_a_secret, all_routes()):
        for method in route.methods:
            wrong = world.path(route, code="WRNGWRNGWR", secret="WRNGWRNGWR")
            if not is_refusal(ask(clients, route, method, wrong)[0]):
                faults.append(f"{method} {route.pattern} takes a wrong code")
            _response, text = ask(clients, route, method, world.path(route))
            faults += [f"{method} {route.pattern} shows {secret}" for secret in others if secret in text]
    assert faults == []


def test_every_route_that_takes_a_code_a_secret_or_a_token_counts_a_wrong_one(world):
    uncounted = set()
    for route in all_routes():
        if takes_a_secret(route) or route.is_api:
            path = world.path(route, code="WRNGWRNGWR", secret="WRNGWRNGWR")
            for method in route.methods:
                Failure.objects.all().delete()
                response = getattr(Client(), method)(path, headers={"Authorization": "Token wrong"})
                if response.status_code != 405 and not Failure.objects.exists():
                    uncounted.add(route.pattern)
    # These look at no token.
    assert uncounted == {"api/v1/", "api/v1/schema/", "api/v1/pocket-referee/", "api/v1/events/<slug>/register/"}
