"""The pocket referee's address, read into rules, a position and an answer."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import engine
from games.language import language
from referee.domain.recording import pocket
from tournaments import limits
from tournaments.domain.errors import BadInput

QUESTIONS = ("penalty", "hand", "move")
MOST_CARDS = 20


def read_rules(query: Mapping[str, Any]) -> engine.Rules:
    """From `rules`, `seats` and any option by its name. Raises `RulesError`."""
    seats = query.get("seats") or "4"
    options = {name: query[name] for name in engine.OPTIONS if query.get(name)}
    number: Any = int(seats) if seats.isdecimal() and len(seats) < 3 else seats[:10]
    return engine.make_rules(query.get("rules") or "keezen", number, options)


def rules_query(rules: engine.Rules) -> dict[str, str]:
    return {"rules": rules.preset, "seats": str(rules.seats), **rules.departures}


class Question:
    """What was asked, as it was typed. Reading any part of it may raise an `EngineError` or `BadInput`."""

    def __init__(self, rules: engine.Rules, query: Any) -> None:
        self.rules = rules
        self.position_text = query.get("position", str(engine.opening_position(rules)))
        self.ask = query.get("ask", "")
        self.seat = query.get("seat", "").upper() or "A"
        self.cards = " ".join(query.getlist("cards")).replace(",", " ").upper().split()
        self.card = query.get("card", "").upper()
        self.move = query.get("move", "")

    def position(self) -> engine.Position:
        return engine.parse_position(self.rules, self.position_text)

    def answer(self) -> pocket.Answer:
        rules, position, seat = self.rules, self.position(), self.rules.check_seat(self.seat)
        if self.ask == "penalty":
            return pocket.which_pawn_goes_back(rules, position, seat)
        if self.ask == "hand":
            if not 0 < len(self.cards) <= MOST_CARDS:
                raise BadInput(_("Choose the cards of the hand."))
            return pocket.can_hand_play(rules, position, seat, [engine.parse_card(rules, card) for card in self.cards])
        if self.ask == "move":
            if not self.card or not self.move.strip():
                raise BadInput(_("Choose the card, and tap the move on the board."))
            card, move = engine.parse_card(rules, self.card), engine.parse_move(rules, self.move)
            return pocket.is_move_allowed(rules, position, seat, card, move)
        raise BadInput(_("Ask one of these: %(questions)s.") % {"questions": ", ".join(QUESTIONS)})

    def as_query(self) -> str:
        """With its rules, so that it means the same outside an event."""
        asked = {"position": self.position_text, "ask": self.ask, "seat": self.seat}
        details = {"hand": {"cards": " ".join(self.cards)}, "move": {"card": self.card, "move": self.move}}
        return urlencode(rules_query(self.rules) | asked | details.get(self.ask, {}))


class RulesForm(forms.Form):
    """Only shows the choices: the engine checks them, in `read_rules`."""

    def __init__(self, rules: engine.Rules) -> None:
        super().__init__(initial=rules_query(rules))
        presets = [(name, engine.describe_preset(name, language()).name) for name in engine.PRESETS]
        counts = sorted({seats for preset in engine.PRESETS.values() for seats in preset.seats})
        self.fields["rules"] = forms.ChoiceField(label=_("Which game?"), choices=presets)
        self.fields["seats"] = forms.ChoiceField(
            label=_("How many players?"), choices=[(count, count) for count in counts]
        )
        for name, question in engine.option_questions(rules.preset, language()).items():
            choices = [("", _("As usual in this game")), *question.answers.items()]
            self.fields[name] = forms.ChoiceField(label=question.question, choices=choices, required=False)

    def variations(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in engine.OPTIONS]


class TableForm(forms.Form):
    round = forms.IntegerField(label=gettext_lazy("Round"), min_value=1, max_value=limits.ROUNDS)
    table = forms.IntegerField(label=gettext_lazy("Table"), min_value=1, max_value=limits.TABLE_NUMBER)
