import re

from tests.services import ROOT

MANUAL = ROOT / "docs" / "api.md"


def test_the_manual_lists_exactly_the_routes_of_the_api(client):
    listed = {
        (method, re.sub("[A-Z]+", "*", prefix + path))
        for prefix, routes in re.findall(r"^\| `(/api/v1/\S*)` \| (.*) \|$", MANUAL.read_text(encoding="utf-8"), re.M)
        for path, methods in re.findall(r"`(\S+)` ([A-Z ]+)", routes)
        for method in methods.split()
    }
    paths = client.get("/api/v1/schema/").json()["paths"]
    assert listed == {(method.upper(), re.sub(r"{\w+}", "*", path)) for path in paths for method in paths[path]}
