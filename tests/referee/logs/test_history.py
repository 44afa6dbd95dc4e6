import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from games.log_text import join_lines
from games.models import text_after
from games.seating import Seating
from referee.domain.logs import logs
from referee.domain.logs.setting_aside import set_aside
from referee.models import LogRevision
from tests.helpers import BY
from tournaments.domain.errors import BadInput, Conflict
from tournaments.permissions import Actor


def moves(table):
    return [str(line) for line in logs.find_log(table).game().lines]


def test_a_started_log_names_the_players_their_colours_and_the_dealer(table):
    game = logs.start_log(table, BY, dealer="D").log.game()
    seating = Seating.of(game)
    assert seating.names == {"A": "Player 1a", "B": "Player 2a", "C": "Player 1b", "D": "Player 2b"}
    assert seating.colours == {"A": "red", "B": "blue", "C": "yellow", "D": "green"}
    assert (game.dealer, game.lines, game.errors) == ("D", (), ())


def test_every_earlier_text_can_be_had_again(table):
    writes = [
        lambda: logs.start_log(table, BY),
        lambda: logs.append_lines(table, BY, ["a h op", "b pas"], expected=1),
        lambda: logs.undo_line(table, BY, expected=2),
        lambda: logs.set_tags(table, BY, {"A": "Truus", "B": None, "Dealer": "D"}, expected=3),
        lambda: logs.insert_lines(table, BY, ["talk B"], after_move=0, expected=4, reason="Talked"),
        lambda: logs.upload_log(table, BY, "A A start  # first\nB fold"),
        lambda: logs.swap_sides(table, BY, expected=6),
        lambda: logs.correct_log(table, BY, "A K start", expected=7, reason="A king"),
    ]
    texts = [write().log.text for write in writes]
    log = logs.find_log(table)
    assert [log.text_at(number) for number in range(1, 9)] == texts
    assert [str(line) for line in log.game(5).lines] == ["talk B", "A K start"]
    assert texts[6] == "B A start  # first\nC fold\n"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["", "gap", "time", "# \x0c"]), max_size=6).map(join_lines), min_size=1))
def test_revisions_rebuild_any_sequence_of_texts(texts):
    revisions = [LogRevision() for _ in texts]
    for revision, old, new in zip(revisions, ["", *texts], texts, strict=False):
        revision.describe_change(old, new)
    assert [text_after(revisions[: at + 1]) for at in range(len(texts))] == texts


def test_a_stale_write_is_refused_and_not_applied(table):
    logs.start_log(table, BY)
    logs.append_lines(table, BY, ["A K start"], expected=1)
    with pytest.raises(Conflict) as refusal:
        logs.append_lines(table, BY, ["A A start"], expected=1)
    assert refusal.value.code == "stale"
    assert moves(table) == ["A K start"]


def test_the_same_key_twice_adds_nothing(table):
    logs.start_log(table, BY)
    first = logs.append_lines(table, BY, ["A K start"], expected=1, key="tap-1")
    assert logs.append_lines(table, BY, ["A K start"], expected=1, key="tap-1") == first
    assert moves(table) == ["A K start"]


@pytest.mark.parametrize("line", ["A 9 Z0-Z9", '[Dealer "B"]', "", "A K start\nB fold"])
def test_an_unreadable_line_is_refused(table, line):
    logs.start_log(table, BY)
    with pytest.raises(BadInput):
        logs.append_lines(table, BY, ["A K start", line], expected=1)
    assert moves(table) == []


def test_undo_never_takes_a_tag(table):
    logs.start_log(table, BY)
    with pytest.raises(Conflict, match="nothing to undo"):
        logs.undo_line(table, BY, expected=1)


def test_recorded_lines_leave_the_audit_trail_and_public_pages_alone_until_the_status_changes(event, table):
    def marks():
        event.refresh_from_db()
        return event.edition, event.audit.count()

    logs.start_log(table, BY)
    edition, audited = marks()
    logs.append_lines(table, BY, ["A K start"], expected=1)
    logs.append_lines(table, BY, ["B fold"], expected=2)
    assert marks() == (edition, audited)
    logs.append_lines(table, BY, ["C 9 A0-A3"], expected=3)
    assert marks() == (edition + 1, audited)


@pytest.fixture
def long_history(table):
    """An upload, and 22 times a line that is undone: 45 revisions."""
    logs.upload_log(table, BY, "A K start\n")
    for _ in range(22):
        logs.append_lines(table, BY, ["B fold"], expected=None)
        logs.undo_line(table, BY, expected=None)
    return f"{table.round.event.slug}/rounds/{table.round.number}/tables/{table.number}/log/"


def test_the_pages_show_a_history_twenty_edits_at_a_time(signed_in, table, long_history):
    def numbers(answer):
        return [edit.revision.number for edit in answer.context["history"]]

    address = reverse("table-log", args=[table.round.event.slug, table.round.number, table.number])
    first, last = signed_in.get(address), signed_in.get(address, {"page": 3})
    assert (numbers(first), numbers(last)) == (list(range(45, 25, -1)), [5, 4, 3, 2, 1])
    assert 'href="?page=2#versions"' in first.text
    assert [page.text.count("Go back to this version") for page in (first, last)] == [19, 5]
    assert ["<details open><summary>Versions" in page.text for page in (first, last)] == [False, True]

    kept = set_aside(table, Actor(BY, "referee"), "Misplaced", expected=None)
    address = reverse("set-aside-log", args=[table.round.event.slug, kept.pk])
    assert numbers(signed_in.get(address, {"page": 3})) == [5, 4, 3, 2, 1]


def test_the_api_gives_a_whole_history_unless_a_part_is_asked(api, long_history):
    def numbers(**query):
        return [each["revision"] for each in api.get(f"/api/v1/events/{long_history}revisions/", query).json()]

    assert numbers() == list(range(1, 46))
    assert (numbers(after=40, limit=2), numbers(after=43), numbers(limit=1)) == ([41, 42], [44, 45], [1])
    assert list(api.get(f"/api/v1/events/{long_history}revisions/?limit=0").json()["fields"]) == ["limit"]
