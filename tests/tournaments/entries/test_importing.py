import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.helpers import BY, make_event
from tests.tournaments.pages import as_shown, url
from tournaments.domain.entries.entries import update_entry
from tournaments.models import Player


def test_an_import_previews_reassigns_columns_and_suggests_known_players(signed_in, organiser):
    make_event(organiser, entries=1, name="Last year")
    event = make_event(organiser, entries=0)
    page = url("import", event)
    preview = signed_in.post(page, {"pasted": "Team\tSpeler 1\tSpeler 2\tClub\nOld hands\tPlayer 1a\tEls Bos\tDe Pion"})
    sent = {"sheet": preview.context["packed"], "previewed": preview.context["previewed"], "save": ""}
    sent |= as_shown(preview.context["form"], preview.context["known_form"]) | {"column_3": "ignore"}

    again = signed_in.post(page, sent)
    assert not event.entries.exists()
    signed_in.post(page, sent | {"previewed": again.context["previewed"]})

    entry = event.entries.get()
    assert (entry.name, entry.keep_apart) == ("Old hands", "")
    assert Player.objects.get(name="Player 1a").memberships.count() == 2


@pytest.mark.parametrize("language", ["en", "nl"])
def test_the_exported_list_of_entries_imports_again(signed_in, api, organiser, event, language):
    update_entry(event.entries.get(number=2), BY, email="a@example.org", fixed_table=4, keep_apart="Bos", paid=True)
    exported = signed_in.get(url("entries-export", event, "xlsx"), headers={"Accept-Language": language}).content
    copy = make_event(organiser, entries=0, name="Copy")
    api.post("/api/v1/events/copy/import/", {"file": SimpleUploadedFile("list.xlsx", exported)}, format="multipart")
    columns = ("number", "name", "email", "fixed_table", "keep_apart", "paid")
    assert list(copy.entries.values_list(*columns)) == list(event.entries.values_list(*columns))
