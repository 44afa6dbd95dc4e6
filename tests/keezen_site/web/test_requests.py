import io

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

pytestmark = pytest.mark.urls("tests.keezen_site.web.urls")

FORM = "application/x-www-form-urlencoded"
FILE = "multipart/form-data; boundary=x"


@pytest.mark.parametrize(
    ("path", "kind", "megabytes", "limit"),
    [
        ("/login/", FORM, 12, 10),
        ("/login/", FILE, 52, 50),
        ("/api/v1/echo/", "application/json", 12, 10),
        ("/api/v1/large/", FILE, 202, 200),
    ],
)
def test_a_body_that_is_too_large_is_refused_by_its_stated_length(client, path, kind, megabytes, limit):
    stated = {"CONTENT_LENGTH": str(megabytes * 1_000_000), "wsgi.input": io.BytesIO()}
    answer = client.generic("POST", path, "x", kind, **stated)
    assert answer.status_code == 413
    assert f"the limit is {limit} MB" in answer.text


def test_a_body_without_a_length_is_not_taken_for_an_empty_one(client):
    assert client.generic("POST", "/api/v1/echo/", HTTP_TRANSFER_ENCODING="chunked").status_code == 411


def test_a_nul_in_an_address_or_a_form_is_refused(client):
    answers = [
        client.get("/login/?next=a%00b"),
        client.get("/by-code/a%00b/"),
        client.post("/login/", {"username": "a\0b"}),
        client.post("/login/", "username=a%00b", FORM),
    ]
    assert [(answer.status_code, "NUL" in answer.text) for answer in answers] == [(400, True)] * 4


def test_a_nul_that_reaches_the_database_is_no_server_error(api):
    answer = api.post("/api/v1/echo/", {"text": "a\0b"})
    assert answer.status_code == (400 if connection.vendor == "postgresql" else 200)


def test_errors_are_pages_for_a_browser_and_json_for_the_api(db):
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    assert "There is nothing here" in client.get("/nowhere/").text
    assert "This form has expired" in client.post(reverse("login")).text
    assert "Something went wrong" in client.get("/broken/").text
    assert "nothing at this address" in client.get("/api/v1/nowhere/").json()["detail"]
    assert "Something went wrong" in client.get("/api/v1/broken/").json()["detail"]


def test_a_request_for_another_host_says_what_to_set(client, settings):
    settings.ALLOWED_HOSTS = ["keezen.example.org"]
    answer = client.get("/healthz")
    assert answer.status_code == 400
    assert "KEEZEN_URL" in answer.text
