"""Reading what people type, writing one form, and refusing the rest with a reason."""

import io
from dataclasses import replace
from itertools import islice

import pytest

from games import engine
from games.engine import decoding
from tests.games.engine.chance import found, game_of

LOG = """[Event "Café #3"]
[Dealer "D"]
A K start
B fold 2 J Q
position A: A0 B5; C: C0* CH1
C J A0<>C0
talk A
time
"""


@pytest.mark.parametrize(
    "data",
    [
        LOG.encode("utf-8-sig"),
        LOG.encode("utf-16"),
        LOG.encode("utf-16-le"),
        LOG.encode("utf-16-be"),
        b"\xfe\xff" + LOG.encode("utf-16-be"),
        LOG.replace('"Café #3"', "“Café #3”").encode("cp1252"),
        LOG.replace('"D"', "‘d’"),
        LOG.replace("\n", "\r\n").encode(),
        LOG.replace("\n", "\r"),
        LOG.replace("\n", "\u2028"),
        LOG.replace("\n", "  # “noted” [here]\n\n\t"),
        LOG.replace(" ", "\u00a0 \t"),
        "\ufeff" + LOG.rstrip() + "\x1a",
        LOG.lower().replace("café", "Café"),
        LOG.replace("K start", "h op").replace("fold 2 J Q", "pas v 2 b").replace("talk", "Overleg"),
        LOG.replace("K start", "13 START").replace("J A0<>C0", "swap C0 <> A0").replace("time", "tijd"),
        LOG.replace("A: A0 B5; C: C0* CH1", "C : CH1 C0* ;A:B5 A0;"),
    ],
)
def test_the_same_game_is_read_however_it_was_typed_or_saved(data):
    (game,), (expected,) = engine.read(data), engine.read(LOG)
    assert game == expected
    assert (len(game.lines), game.tags) == (6, {"Event": "Café #3"})


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("a 7 a0 – a3  b5−b9", "A 7 A0-A3 B5-B9"),
        ("A 1/11 a - a0", "A A A-A0"),
        ("A joker B10 <>B9", "A X B9<>B10"),
        ("A fold ? 12 1", "A fold A Q ?"),
        ("A discard ?", "A discard"),
        ("deal c", "deal C 1"),
        ("overleg b c7", "talk B C7"),
        ("position", "position"),
    ],
)
def test_a_line_has_one_canonical_form(typed, canonical):
    assert str(engine.parse_line(engine.make_rules("dog"), typed)) == canonical


@pytest.mark.parametrize(
    ("log", "line", "cause"),
    [
        ("", 1, "no game"),
        ("# only a comment", 1, "no game"),
        ("A K start | hello there", 2, '"hello there" is not a line'),
        ("A K", 1, "A 9 A0-A9"),
        ("A 11 A0-A11", 1, 'no card "11"'),
        ("A X start", 1, 'no card "X"'),
        ("A 2 A0-A", 1, 'no square "A"'),
        ("A 2 A0 A2", 1, "short line"),
        ("A 2 A0 to A2", 1, "not a move"),
        ("A J A1<>B1 C1<>D1", 1, "not a move"),
        ("A discard 2 3", 1, "A discard 9"),
        ("deal A 4", 1, "1 to 3"),
        ("talk", 1, "talk B C7"),
        ("position A: A1 A2 A3 A4 A5", 1, "only 4 pawns"),
        ("position A: BH1", 1, "another player's home"),
        ("position A: A1; A: A2", 1, "lists A twice"),
        ('[Seats "3"] | position A: AH1 AH2 AH3 AH4', 2, "already won"),
        ('[Seats "2"] | B K start', 2, "seats are A, C"),
        ('[Seats "four"]', 1, "four"),
        ('[Rules "braendi"] | [Seats "3"]', 2, "4, 6"),
        ('[Seats "4"] | [Rules "chess"]', 2, "no rules called"),
        ('[Options "teams=yes"] | [Seats "5"]', 1, "4, 6 or 8"),
        ('[Options "five"]', 1, "five=push"),
        ('[Options "five=push five=plain"]', 1, "two values"),
        ('[Result "8"]', 1, "2 sides"),
        ('[Dealer "E"]', 1, "no seat"),
        ('[Rules "later"] | [Format "2"]', 2, "format 1"),
        ("[Table 4]", 1, "not a tag"),
        ("A fold" + " 2" * 2000, 1, "longer than"),
        ("PK\x03\x04\0\0", 1, "not text"),
    ],
)
def test_what_cannot_be_read_is_named(log, line, cause):
    verdict = engine.replay(game_of(log))
    assert (verdict.verdict, verdict.stopped, verdict.position) == ("unreadable", line, None)
    assert cause in verdict.findings[0].message()
    assert "{" not in verdict.findings[0].message("nl")


def test_a_tag_after_a_move_or_a_repeated_tag_starts_the_next_game():
    log = '[Table "1"]\n[table "2"]\nnonsense\n\ufeff[Table "3"]\nA K start\n[Round "1"]\nA 2 start'
    games = list(engine.read(log))
    assert [game.tags for game in games] == [{"Table": "1"}, {"Table": "2"}, {"Table": "3"}, {"Round": "1"}]
    assert [[f.line for f in engine.replay(game).findings] for game in games] == [[], [3], [], [7]]


def test_damage_in_one_game_does_not_stop_the_games_after_it():
    data = (LOG + LOG.replace("talk", "ta\0lk") + LOG).encode()
    assert [engine.replay(game).stopped for game in engine.read(data)] == [None, 15, None]
    with pytest.raises(engine.NotationError, match="damaged"):
        engine.decode(data)


def test_a_line_read_under_one_games_rules_is_read_anew_under_the_next():
    games = engine.read('[Rules "dog"]\nA X start\n[Rules "keezen"]\nA X start')
    assert [engine.replay(game).verdict for game in games] == ["ok", "unreadable"]


def test_a_log_without_a_rules_tag_departs_from_the_default():
    default = engine.make_rules("tock", 6, {"ten": "back"})

    def rules_of(log):
        return next(engine.read(log, default)).rules

    assert rules_of("A K start") == default
    assert rules_of('[Options "Five = Plain"]') == engine.make_rules("tock", 6, {"ten": "back", "five": "plain"})
    assert rules_of('[Seats "3"]') == engine.make_rules("tock", 3, {"ten": "back"})
    assert rules_of('[Rules "tock"]') == engine.make_rules("tock", 6)


def test_an_unknown_tag_is_kept_with_a_warning():
    game = game_of('[Deeler "A"] | B fold')
    assert [(warning.line, warning.code) for warning in game.warnings] == [(1, "unknown-tag")]
    assert engine.replay(game).verdict == "ok"
    assert '[Deeler "A"]' in engine.write(game)


def test_a_written_log_says_who_deals_and_spells_out_every_option():
    text = engine.write(game_of("c a c-c0"))
    assert text.startswith('[Format "1"]\n[Rules "keezen"]\n[Seats "4"]\n[Options "teams=yes section=16 ')
    assert text.endswith('turns=clockwise"]\n[Dealer "B"]\n\nC A start\n')
    assert text.count("=") == len(engine.OPTIONS)


@pytest.mark.parametrize("name", ['Jan "de Boer"', "back\\slash\\", 'x"] # [Result "8-0', "’t Hoekje ”] #", "李"])
def test_any_name_survives_writing_and_reading(name):
    game = replace(game_of("A fold"), tags={"A": name})
    assert next(engine.read(engine.write(game).encode())).tags == {"A": name}


def test_a_name_cannot_add_lines_to_a_log():
    (game,) = engine.read(engine.write(replace(game_of("A fold"), tags={"A": "Jan\ntime\u2028time"})))
    assert (game.tags, len(game.lines)) == ({"A": "Jan time time"}, 1)


def test_an_unreadable_game_is_not_written_with_lines_missing():
    with pytest.raises(engine.NotationError, match="oops"):
        engine.write(game_of("A fold | oops"))


def test_turning_a_game_moves_names_and_repairs_along():
    game = game_of(
        '[A "Ans"] | [Colours "A=red D=blue"] | [Dealer "D"] | position A: A0 AH1; D: D0* | talk D D0 | deal D 2'
    )
    turned = engine.turn_game(game)
    assert (turned.tags, turned.dealer) == ({"B": "Ans", "Colours": "B=red A=blue"}, "A")
    assert list(map(str, turned.lines)) == ["position A: A0*; B: B0 BH1", "talk A A0", "deal A 2"]


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "large.kgn"
    with path.open("wb") as file:
        file.truncate(engine.MAX_BYTES + 1)
    with path.open("rb") as file:
        (game,) = engine.read(file)
    assert "larger than 50 MB" in game.errors[0].message()


def test_a_game_and_its_errors_have_limits_too():
    assert found("gap\n" * engine.MAX_GAME_LINES) == []
    assert found("gap\n" * (engine.MAX_GAME_LINES + 5)) == [(engine.MAX_GAME_LINES + 1, "unreadable")]
    assert len(found("oops\n" * 1000)) == 20


def test_a_file_is_read_only_as_far_as_the_games_asked_for():
    stream = io.BytesIO(LOG.encode() * 10_000)
    assert len(list(islice(engine.read(stream), 3))) == 3
    assert stream.tell() < len(stream.getvalue()) / 5


def test_lines_and_letters_that_straddle_two_pieces_of_a_file_stay_whole(monkeypatch):
    monkeypatch.setattr(decoding, "_CHUNK", 3)
    (game,) = engine.read(LOG.replace("\n", "\r\n").encode())
    assert (game.tags["Event"], game.numbers) == ("Café #3", (3, 4, 5, 6, 7, 8))
    assert engine.decode(LOG.replace("\n", "\r\n").encode("utf-16")) == LOG


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("filler", [65_524, 65_525, 65_526, 200_000])
def test_a_first_accent_far_into_a_file_or_across_two_pieces_reads_alike(encoding, filler):
    text = ("# a comment\n" * 20_000)[: filler - 1] + '\n[A "Daniëlle én José"]\n' + LOG
    assert engine.decode(text.encode(encoding)) == text
