"""Made-up players and volunteers."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection, connections
from django.test import Client
from django.urls import reverse
from rest_framework.test import APIClient

from tests.helpers import BY
from tournaments.domain.accounts.staff import invite
from tournaments.domain.registration.sign_ups import Application, register

SITE = "http://hall.example"


def sign_up(event, *players, network="192.0.2.1", **details):
    details.setdefault("email", f"{players[0].split()[0].lower()}@example.org")
    return register(event, Application(players, **details), site=SITE, network=network)


def teams(event, count, start=1):
    return [sign_up(event, f"A{number} Smit", f"B{number} Bos") for number in range(start, start + count)]


def states(*sign_ups):
    for each in sign_ups:
        each.refresh_from_db()
    return [each.state for each in sign_ups]


def volunteer(event, role, name=None):
    """A browser that accepted an invitation, and an API client with its token."""
    staff = invite(event, BY, name or f"A {role}", role)
    browser, api = Client(), APIClient()
    browser.post(reverse("staff-invitation", args=[staff.secret]))
    api.credentials(HTTP_AUTHORIZATION=f"Token {staff.secret}")
    return browser, api


def at_once(*jobs):
    assert not connection.in_atomic_block, "other threads see only what is committed: use django_db(transaction=True)"
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
