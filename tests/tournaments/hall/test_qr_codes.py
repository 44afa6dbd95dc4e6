import re

import pytest

from tests.pdfs import scanned
from tests.routes import World, all_routes
from tournaments.web.addresses import is_loopback

WARNING = "works only on this computer"


def previews_a_code(client, page):
    sheets = re.findall(rb'src="([^"]*/paper/[^"]*)"', page.content)
    return any(scanned(client.get(sheet.decode()).content) for sheet in sheets)


def test_every_page_with_a_qr_code_warns_when_phones_cannot_follow_it(organiser, signed_in):
    world = World(organiser)
    with_codes = []
    for path in (world.path(route) for route in all_routes() if not route.is_api):
        page = signed_in.get(path, headers={"host": "127.0.0.1:8000"})
        if not page.streaming and (b'class="qr"' in page.content or previews_a_code(signed_in, page)):
            with_codes.append(path)
            assert WARNING in page.text, path
            assert WARNING not in signed_in.get(path).text, path
    assert {"/manage/test-cup/paper/slips/1/", "/manage/test-cup/staff/", "/e/test-cup/screen/qr/"} <= set(with_codes)


@pytest.mark.parametrize(
    "host", ["127.0.0.1:8000", "127.0.1.1", "localhost", "keezen.localhost", "[::1]:80", "0.0.0.0"]
)
def test_addresses_that_lead_a_phone_to_itself(host):
    assert is_loopback(f"http://{host}/")


@pytest.mark.parametrize("host", ["192.168.1.20:8000", "localhost.example.org", "[2001:db8::1]"])
def test_addresses_that_a_phone_can_follow(host):
    assert not is_loopback(f"http://{host}/")
