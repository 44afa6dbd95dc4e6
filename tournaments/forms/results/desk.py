"""What is typed at the score desk."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.codes import read_code
from tournaments.domain.results.slips import SideLine, outlier_warning, side_lines, too_early
from tournaments.forms.results.slips import SlipForm
from tournaments.models import Report, Round, Table
from tournaments.ranking import Slip, finish_order


@dataclass(frozen=True)
class DeskRow:
    position: int
    typed: str
    line: SideLine | None


class DeskEntry:
    """The desk's boxes go by seat, so that typing need not wait for the table to be looked up.

    The page may show two slips: the one being typed, and one that was stopped. A `prefix` keeps their ids apart.
    """

    def __init__(self, round_: Round, typed: QueryDict, prefix: str = "") -> None:
        self.round = round_
        self.typed = typed
        self.prefix = prefix
        self.scores = [typed.get(f"seat_{seat}", "").strip() for seat in range(round_.event.sides_per_table)]
        self.reason = typed.get("reason", "")[: limits.TEXT_LENGTH]
        self.problems: list[str] = []
        self.table = self._find_table(typed.get("table", "").strip())
        if self.table and any(self.scores[len(self.table.sides) :]):
            message = _("Table %(table)s has only %(sides)s sides.")
            self.problems.append(message % {"table": self.table.number, "sides": len(self.table.sides)})
        self.form = self._slip_form(self.table) if self.table else None
        self.slip: Slip | None = None
        if self.form and self.is_complete:
            if self.form.is_valid():
                self.slip = self.form.slip
            else:
                self.problems += [str(problem) for problems in self.form.errors.values() for problem in problems]
        self.warning = outlier_warning(self.table, self.slip) if self.table and self.slip else ""

    def _find_table(self, typed: str) -> Table | None:
        if not typed:
            return None
        if typed.isascii() and typed.isdigit() and len(typed) < 8:
            table = self.round.tables.with_details().filter(number=typed).first()
            problem = _("%(round)s has no table %(table)s.") % {"round": self.round, "table": typed}
        else:
            in_event = Table.objects.published().filter(round__event=self.round.event).select_related("round__stage")
            table = in_event.with_details().filter(code=read_code(typed)).first()
            problem = _("No table has this code. It may be on a slip from an earlier draw.")
            if table is None:
                problem = too_early(read_code(typed)) or problem
        if table is None:
            self.problems.append(problem)
        else:
            table.round.event = self.round.event
        return table

    def _slip_form(self, table: Table) -> SlipForm:
        data = {f"score_{side.key}": score for side, score in zip(table.sides, self.scores, strict=False)}
        # An answer about another table, or about other scores, does not carry over.
        is_about_these = self.was_previewed and self.typed.get("previewed_scores", self.as_text) == self.as_text
        extras = ("winner", "ended") if is_about_these else ()
        return SlipForm(table, data | {name: self.typed.get(name, "") for name in extras}, auto_id=f"{self.prefix}%s")

    @property
    def as_text(self) -> str:
        return " ".join(self.scores)

    @property
    def was_previewed(self) -> bool:
        return self.table is not None and self.typed.get("previewed") == self.table.code

    @property
    def is_other_pairing(self) -> bool:
        """The names on the screen were of a pairing that has since been drawn again."""
        previewed = self.typed.get("previewed", "")
        return bool(previewed) and not self.was_previewed and not Table.objects.filter(code=previewed).exists()

    @property
    def is_complete(self) -> bool:
        """Every side has a score, or all sides but one are marked absent."""
        scores = self.scores[: len(self.table.sides)] if self.table else [""]
        return all(scores) or sum(map(SlipForm.marks_absent, scores)) == len(scores) - 1

    @property
    def rows(self) -> list[DeskRow]:
        lines = dict(enumerate(side_lines(self.round.event, self.table, self.slip))) if self.table else {}
        return [DeskRow(seat, typed, lines.get(seat)) for seat, typed in enumerate(self.scores)]

    @property
    def asks_winner(self) -> bool:
        """Whether the scores leave open who won."""
        if not (self.table and self.form and self.is_complete):
            return False
        if self.slip is None:
            return self.table.round.stage.is_knock_out or "ended" in self.form.fields
        leaders = finish_order(self.slip, self.table.side_numbers)[:1]
        return bool(self.slip.order) or any(len(level) > 1 for level in leaders)

    @property
    def corrects(self) -> bool:
        result = self.table.result if self.table else None
        return bool(result and self.slip and result.as_slip != self.slip)

    @property
    def objections(self) -> list[Report]:
        """The open reports against a result that this slip only repeats."""
        result = self.table.result if self.table else None
        return self.table.open_reports if self.table and result and result.as_slip == self.slip else []

    @property
    def replaces(self) -> int | None:
        typed = self.typed.get("replaces", "")
        return int(typed) if self.was_previewed and typed.isascii() and typed.isdigit() and len(typed) < 8 else None

    @property
    def is_doubted(self) -> bool:
        """An outlier is saved only after its warning was ticked."""
        return bool(self.warning) and self.typed.get("sure") != self.warning
