"""The forms with which a referee decides."""

from dataclasses import asdict, fields
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import engine
from games.language import language
from referee.domain.cases.decisions import if_taken_back
from referee.domain.cases.evidence import Evidence, Person, Seen
from referee.domain.cases.penalties import Assessment, Complaint, possible_effects, usual_reason
from referee.domain.cases.rulings import Order
from referee.domain.cases.table_result import RESULT_KINDS
from referee.domain.cases.taking_back import may_take_back
from referee.models import Case, Ruling
from tournaments import limits
from tournaments.ranking import Slip

Kind = Ruling.Kind

SEEN_FIELDS = [field.name for field in fields(Seen)]
WHOM = {
    Kind.FORFEIT: _("Who forfeits the game?"),
    Kind.DEDUCT: _("Who loses points?"),
    Kind.WARN: _("Who is warned?"),
    Kind.DISQUALIFY: _("Who is disqualified?"),
}


class DecisionForm(forms.Form):
    """Carries what the page showed, so that a decision from an outdated page is not applied."""

    def __init__(self, evidence: Evidence, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.evidence = evidence
        for name, value in asdict(evidence.seen).items():
            self.fields[name] = forms.IntegerField(initial=value, widget=forms.HiddenInput)

    @property
    def seen(self) -> Seen:
        return Seen(**{name: self.cleaned_data[name] for name in SEEN_FIELDS})

    def show_again(self, evidence: Evidence) -> None:
        """Keeps what was typed, for a page that now shows this evidence."""
        data = self.data.copy()  # type: ignore[attr-defined]
        for name, value in asdict(evidence.seen).items():
            data[name] = value
        self.data = data

    def _people(self) -> list[tuple[str, str]]:
        people = self.evidence.people.values()
        return sorted((person.key, person.player.name) for person in people)


def _entry_and_place(choice: str) -> tuple[int, int | None]:
    entry, _dot, place = choice.partition(".")
    return int(entry), int(place) if place else None


class RulingForm(DecisionForm):
    """For one kind of ruling. A result comes with a SlipForm of its own.

    `taken_back` is the number of the ruling that a take-back is about.
    """

    def __init__(
        self, case: Case, evidence: Evidence, kind: Kind, move: int, data: Any = None, taken_back: int | None = None
    ) -> None:
        super().__init__(evidence, data)
        self.kind, self.move, self.taken_back = kind, move, taken_back
        in_force = [ruling for ruling in case.rulings.all() if may_take_back(ruling)]
        # A new result always takes the place of the case's earlier one.
        self.replaced = [ruling for ruling in in_force if ruling.kind in RESULT_KINDS and kind in RESULT_KINDS]
        if kind in WHOM:
            self.fields["whom"] = forms.ChoiceField(label=WHOM[kind], choices=self._whom(), widget=forms.RadioSelect)
        if kind == Kind.DEDUCT:
            self.fields["points"] = forms.DecimalField(
                label=_("Points to deduct"), min_value=Decimal("0.01"), max_digits=8, decimal_places=2
            )
        if kind == Kind.CORRECT_LOG:
            self.fields["lines"] = forms.CharField(
                label=_("Move %(move)s should read") % {"move": move},
                help_text=_(
                    "Leave it empty to strike the move out. To add a missed move, type it on a line of its own."
                ),
                initial=str(evidence.step(move).line) if 1 <= move <= len(evidence.steps) else "",
                required=False,
                widget=forms.Textarea({"rows": 3, "class": "code", "autocapitalize": "none", "spellcheck": "false"}),
            )
        others = [ruling for ruling in in_force if ruling not in self.replaced]
        if others and kind not in (Kind.STAND, Kind.TAKE_BACK):
            self.fields["supersedes"] = _supersedes_field(evidence, others)
        self.fields["conduct"] = forms.MultipleChoiceField(
            label=_("Rules of conduct"),
            choices=[(rule, rule) for rule in (*rules_of_conduct(evidence.rules), *case.event.house_rule_list)],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.fields["reason"] = forms.CharField(
            label=_("Reason"),
            help_text=_("Everybody at the table can read it."),
            max_length=limits.TEXT_LENGTH,
            required=False,
            widget=forms.Textarea({"rows": 3}),
        )

    def clean(self) -> dict[str, Any]:
        """An outdated page offered other rulings to supersede. The action says what has happened since."""
        if self.cleaned_data.get("rulings") != self.evidence.seen.rulings:
            self.errors.pop("supersedes", None)
            typed = self.data.get("supersedes", "")
            self.cleaned_data["supersedes"] = int(typed) if typed.isdecimal() and len(typed) < 9 else None
        return self.cleaned_data

    def _whom(self) -> list[tuple[str, str]]:
        table = self.evidence.table
        entries = [(str(entry.number), str(entry)) for side in table.sides for entry in side.entries]
        if self.kind != Kind.WARN:
            return entries
        return self._people() + entries if table.round.event.has_teams else self._people()

    @property
    def particulars(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in ("conduct", "reason")]

    def order(self, slip: Slip | None = None) -> Order:
        data = self.cleaned_data
        entry, player = _entry_and_place(data["whom"]) if "whom" in data else (None, None)
        return Order(
            self.kind,
            " ".join([*data["conduct"], data["reason"]]),
            supersedes=self.taken_back or data.get("supersedes") or None,
            entry=entry,
            player=player,
            points=data.get("points"),
            slip=slip,
            move=self.move,
            lines=data.get("lines", ""),
        )


def _supersedes_field(evidence: Evidence, in_force: list[Ruling]) -> forms.TypedChoiceField:
    def instead(ruling: Ruling) -> str:
        words = _("It takes the place of ruling %(number)s (“%(decision)s”).")
        restores = if_taken_back(evidence.table, ruling)
        return f"{words % {'number': ruling.number, 'decision': ruling.get_kind_display()}} {restores}"

    choices = [(ruling.number, instead(ruling)) for ruling in in_force]
    return forms.TypedChoiceField(
        label=_("This case already has a ruling"),
        choices=[*choices, (0, _("It comes on top of what was ruled"))],
        coerce=int,
        widget=forms.RadioSelect,
    )


def rules_of_conduct(rules: engine.Rules) -> list[str]:
    return next(list(part.sentences) for part in engine.rule_sheet(rules, language()) if part.key == "conduct")


class ComplaintForm(forms.Form):
    """The penalty page's address: who, when, and in which case.

    In a position from the pocket referee, `seat` is a colour on that board and `accused` the player's seat as drawn.
    `after_ruling` is the id of a penalty that the referee says was for another discussion.
    """

    seat = forms.CharField(required=False, max_length=1)
    accused = forms.CharField(required=False, max_length=1)
    after_ruling = forms.IntegerField(required=False, min_value=1)
    after = forms.IntegerField(required=False, min_value=0)
    position = forms.CharField(required=False, max_length=limits.TEXT_LENGTH)
    case = forms.IntegerField(required=False, min_value=1)

    @property
    def complaint(self) -> Complaint | None:
        data = self.cleaned_data
        # An empty position is a board with every pawn in its box.
        position = data["position"] if "position" in self.data else None
        return Complaint(data["seat"].upper(), data["after"], position) if data["seat"] else None


class PenaltyForm(DecisionForm):
    def __init__(
        self, evidence: Evidence, complaint: Complaint, assessment: Assessment, accused: Person | None, data: Any = None
    ) -> None:
        super().__init__(evidence, data)
        if assessment.penalty is None:
            self.fields["effect"] = forms.ChoiceField(
                label=_("What does the board show?"), choices=possible_effects(evidence.rules), widget=forms.RadioSelect
            )
        elif assessment.after is None:
            self.fields["whom"] = forms.ChoiceField(
                label=_("Who sits at %(seat)s in this position?") % {"seat": complaint.seat},
                choices=[("", "—"), *self._people()],
                initial=accused and f"{accused.entry.number}.{accused.place}",
            )
        self.fields["reason"] = forms.CharField(
            label=_("Reason"),
            initial=usual_reason(),
            max_length=limits.TEXT_LENGTH,
            required=False,
            widget=forms.Textarea({"rows": 2}),
        )

    @property
    def details(self) -> dict[str, Any]:
        """Arguments of `uphold_penalty`."""
        data = self.cleaned_data
        player = _entry_and_place(data["whom"]) if "whom" in data else None
        return {"reason": data["reason"], "effect": data.get("effect", ""), "player": player}
