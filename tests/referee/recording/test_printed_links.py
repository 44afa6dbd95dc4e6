"""The cards with the recorders' links of a round."""

import re

from django.urls import reverse

from referee.domain.recording.recording import find_link, give_link
from tests.helpers import BY, make_event, start_round
from tests.pdfs import scanned, text_of
from tournaments.codes import show_code


def test_all_links_of_a_round_are_made_and_printed_at_once(organiser, signed_in, api):
    tables = list(start_round(make_event(organiser, 6)).tables.all())
    kept = give_link(tables[1], BY).code
    path = reverse("print-recorders", args=["test-cup", 1])
    assert "2 tables have no link yet" in signed_in.get(path).text
    assert "no link yet" not in signed_in.post(path, follow=True).text
    printed = [(table, find_link(table).code) for table in tables]
    assert printed[1][1] == kept
    for pdf in (signed_in.get(path[:-1] + ".pdf"), api.get("/api/v1/events/test-cup/paper/recorders/1.pdf")):
        cards = re.findall(r"Table (\d).*?(\w{5}-\w{5})", text_of(pdf))
        assert cards == [(str(table.number), show_code(code)) for table, code in printed]
    addresses = {f"http://testserver{reverse('record', args=[code])}" for _table, code in printed}
    assert scanned(signed_in.get(path[:-1] + ".png").content) == addresses
    listed = api.post("/api/v1/events/test-cup/rounds/1/recorders/").json()
    assert [(each["table"], each["code"]) for each in listed] == [(table.number, code) for table, code in printed]
