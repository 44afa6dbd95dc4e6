import re

from keezen_site.help import manual
from tests.services import ROOT


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.M)
    return set(map(manual.anchor, headings))


def test_every_link_in_the_manual_leads_somewhere_and_the_readme_has_every_page():
    pages, linked = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")], set()
    for page in pages:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {path}#{anchor}"
            if page.name == "README.md":
                linked.add(target)
    assert set(pages[1:]) <= linked


def test_every_path_that_the_developers_pages_name_exists():
    text = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("development.md", "architecture.md"))
    paths = re.findall(r"`((?:games|tournaments|referee|keezen_site|templates|tests)/[a-z_/.-]*)`", text)
    assert len(paths) > 20
    assert [path for path in paths if not ((ROOT / path).exists() or (ROOT / "templates" / path).exists())] == []
