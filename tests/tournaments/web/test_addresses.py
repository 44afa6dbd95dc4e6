import re
import socket
from types import SimpleNamespace

import psutil
import pytest
from django.test import Client
from django.urls import reverse

from keezen_site.server.banner import welcome
from tournaments.web import addresses


@pytest.fixture
def adapters(monkeypatch, settings):
    """A made-up laptop that serves with --lan."""
    hosts = {
        "Loopback": "127.0.0.1",
        "vEthernet (WSL)": "172.20.0.1",
        "Bluetooth": "169.254.3.4",
        "Ethernet": "10.0.0.5",
        "Wi-Fi": "192.168.1.23",
    }

    def listed():
        return {name: [SimpleNamespace(family=socket.AF_INET, address=host)] for name, host in hosts.items()}

    monkeypatch.setattr(psutil, "net_if_addrs", listed)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"Ethernet": SimpleNamespace(isup=False)})
    monkeypatch.setattr(addresses, "_recent_lan_hosts", lambda period: addresses.lan_hosts())
    settings.LAN_PORT = 8000
    return hosts


def address_seen_from(rf, host):
    return addresses.full_address(rf.get("/", headers={"Host": host}), "/e/cup/")


def test_an_organiser_on_loopback_gets_the_address_of_the_wifi(rf, adapters):
    assert addresses.lan_hosts() == ["192.168.1.23", "172.20.0.1"]
    assert address_seen_from(rf, "127.0.0.1:8000") == "http://192.168.1.23:8000/e/cup/"


def test_an_organiser_chooses_another_adapter_by_browsing_on_it(rf, adapters):
    assert address_seen_from(rf, "172.20.0.1:8000") == "http://172.20.0.1:8000/e/cup/"


def test_without_lan_the_address_is_that_of_the_request_and_hosted_the_public_one(rf, settings):
    assert address_seen_from(rf, "localhost:8123") == "http://localhost:8123/e/cup/"
    settings.KEEZEN_URL = "https://keezen.example.org"
    assert address_seen_from(rf, "localhost:8123") == "https://keezen.example.org/e/cup/"


def test_the_window_shows_the_address_for_phones_with_a_qr_code(adapters, database):
    text = welcome(8000)
    assert "http://192.168.1.23:8000/" in text
    assert "█" in text
    adapters.clear()
    assert "on no network" in welcome(8000)


def test_the_check_passes_for_a_phone_but_not_for_the_laptop_itself(event, signed_in, adapters):
    def page():
        return signed_in.get(reverse("before-the-evening", args=[event.slug])).text

    link = re.search(r"http://192\.168\.1\.23:8000(/phone-check/\w+/)", page())[1]
    for own in ("127.0.0.1", "192.168.1.23"):
        assert "the computer itself" in Client(REMOTE_ADDR=own).get(link).text
    assert "Waiting for a phone" in page()

    assert "This phone reaches Keezen" in Client(REMOTE_ADDR="192.168.1.77").get(link).text
    assert "a phone has reached Keezen" in page()

    adapters["Wi-Fi"] = "192.168.2.9"
    assert "Waiting for a phone" in page()


def test_the_check_says_how_to_let_phones_in(event, signed_in):
    page = signed_in.get(reverse("before-the-evening", args=[event.slug])).text
    assert "serve --lan" in page
    assert "No mail server is set" in page


def test_the_key_of_a_real_session_is_no_phone_check(signed_in, client):
    assert client.get(reverse("phone-check", args=[signed_in.session.session_key])).status_code == 404
