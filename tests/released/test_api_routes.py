import re
from pathlib import Path

import pytest

from tests.services import ROOT

RELEASED = Path(__file__).with_name("api-routes.txt")
MANUAL = ROOT / "docs" / "api.md"


def route(method, path):
    """With a star for each parameter, however it is written."""
    return method.upper(), re.sub(r"{\w+}|[A-Z]+", "*", path)


@pytest.fixture
def served(client):
    paths = client.get("/api/v1/schema/").json()["paths"]
    return {route(method, path) for path in paths for method in paths[path]}


def test_every_released_route_is_still_served(served):
    released = {route(*line.split()) for line in RELEASED.read_text(encoding="utf-8").splitlines()}
    assert released
    assert released - served == set()


def test_the_manual_lists_exactly_the_routes_of_the_api_and_each_once(served):
    listed = [
        route(method, "/api/v1/" + path.replace("EVENT", "events/SLUG").replace("TABLE", "rounds/N/tables/N"))
        for methods, path in re.findall(r"^\| ([A-Z, ]+) \| `(\S+)` \|", MANUAL.read_text(encoding="utf-8"), re.M)
        for method in methods.split(", ")
    ]
    assert sorted(listed) == sorted(served)
