"""A ruling in plain words, the same for the referee, the teams, the report and the API."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.domain.cases.taking_back import Undoing, also_accepted_log, undoing
from referee.models import Ruling
from tournaments.domain.errors import REFUSALS, reasons
from tournaments.domain.results.slips import describe
from tournaments.formatting import figure
from tournaments.models import Table

Kind = Ruling.Kind
Undone = Ruling.Undone


def decision(ruling: Ruling, *, show_cards: bool = True) -> str:
    """Says what a ruling decided, and what it took back. Fetch rulings `with_details()`."""
    sentences = [_taken_back(earlier) for earlier in ruling.supersedes]
    if not ruling.only_takes_back:
        sentences.append(_main_sentence(ruling, show_cards))
    if also_accepted_log(ruling):
        sentences.append(_("The log is accepted."))
    if ruling.result and not (ruling.kind == Kind.FORFEIT and ruling.result.as_slip.ended == "no-show"):
        sentences.append(_("The result: %(result)s.") % {"result": describe(ruling.result.as_slip, ruling.case.table)})
    if ruling.result and ruling.replaced_result and ruling.replaced_result.slip != ruling.result.slip:
        sentences.append(
            _("Before: %(result)s.") % {"result": describe(ruling.replaced_result.as_slip, ruling.case.table)}
        )
    if ruling.effect:
        sentences.append(ruling.get_effect_display())
    if ruling.square:
        sentences.append(_("That is the pawn on %(square)s.") % {"square": ruling.square})
    if ruling.move and ruling.kind == Kind.PENALTY:
        sentences.append(_("It is move %(move)s of the log.") % {"move": ruling.move})
    return " ".join(sentence for sentence in sentences if sentence)


def if_taken_back(table: Table, ruling: Ruling) -> str:
    """Says what taking a ruling back would restore now, in the words that the ruling would then have."""
    try:
        return _restored(ruling, undoing(table, ruling))
    except REFUSALS as refusal:
        return " ".join(reasons(refusal))


def _taken_back(earlier: Ruling) -> str:
    sentence = _("Ruling %(number)s is taken back.") % {"number": earlier.number}
    restored = earlier.restored_result.as_slip if earlier.restored_result else None
    return f"{sentence} {_restored(earlier, Undoing(earlier.undone, restored))}".strip()


def _restored(ruling: Ruling, plan: Undoing) -> str:
    if plan.undone in (Undone.RESULT, Undone.RESULT_STAYS):
        if plan.result is None:
            return _("The table is without a result.")
        changes = plan.undone == Undone.RESULT
        sentence = _("The result goes back to: %(result)s.") if changes else _("The result stays: %(result)s.")
        return sentence % {"result": describe(plan.result, ruling.case.table)}
    if ruling.kind == Kind.PENALTY:
        sentence = _("The penalty no longer counts against %(who)s.") % {"who": _who(ruling)}
        return f"{sentence} {_pawn(ruling, plan)}"
    sentences: dict[tuple[str, str], str] = {
        (Kind.CORRECT_LOG, Undone.LOG): _("The log reads as it did before."),
        (Kind.CORRECT_LOG, Undone.LOG_STAYS): _("The log stays as it is."),
        (Kind.STAND, Undone.LOG): _("The log is no longer accepted."),
        (Kind.STAND, Undone.LOG_STAYS): _("The log stays accepted, by another ruling."),
        (Kind.DEDUCT, ""): _("The points go back to %(who)s."),
        (Kind.WARN, ""): _("The warning no longer counts against %(who)s."),
        (Kind.DISQUALIFY, ""): _("The disqualification of %(who)s is lifted."),
    }
    return sentences.get((ruling.kind, plan.undone), "") % {"who": _who(ruling)}


def _pawn(ruling: Ruling, plan: Undoing) -> str:
    if ruling.effect == Ruling.Effect.NONE:
        return _("No pawn had gone back.")
    if plan.undone == Undone.LOG:
        return (
            _("Put the pawn back on %(square)s.") % {"square": ruling.square}
            if ruling.square
            else _("Put the pawn back.")
        )
    if plan.undone == Undone.LOG_STAYS:
        return _("The pawn is not put back: the log goes on without it.")
    if ruling.log_revision:
        return ""  # the first release did not note whether it put the pawn back in the log
    return _("The referee says at the table whether the pawn is put back.")


def _who(ruling: Ruling) -> str:
    return ruling.player.name if ruling.player else ruling.entry.name if ruling.entry else ""


def _main_sentence(ruling: Ruling, show_cards: bool) -> str:
    who = _who(ruling)
    if ruling.kind == Kind.CORRECT_LOG:
        return (
            _correction(ruling) if show_cards else _("Move %(move)s of the log is corrected.") % {"move": ruling.move}
        )
    if ruling.kind == Kind.DEDUCT and ruling.adjustment:
        points = float(-ruling.adjustment.points)
        count = 1 if points == 1 else 2
        sentence = ngettext(
            "%(points)s point is deducted from %(who)s.", "%(points)s points are deducted from %(who)s.", count
        )
        return sentence % {"who": who, "points": figure(points)}
    sentences: dict[str, str] = {
        Kind.STAND: _("The game stands as it is."),
        Kind.ADOPT_LOG: _("The move log decides."),
        Kind.FORFEIT: _("The game is forfeited by %(who)s, and is booked as a no-show of that side."),
        Kind.WARN: _("A warning for %(who)s."),
        Kind.DISQUALIFY: _("Disqualified: %(who)s."),
        Kind.PENALTY: _("%(who)s started a discussion."),
    }
    return sentences.get(ruling.kind, "") % {"who": who}


def _correction(ruling: Ruling) -> str:
    values = {"move": ruling.move, "old": ruling.old_line, "new": ruling.new_line.replace("\n", " / ")}
    if not ruling.new_line:
        return _("Move %(move)s of the log, “%(old)s”, is struck out.") % values
    if not ruling.old_line:
        return _("“%(new)s” is added to the log as move %(move)s.") % values
    return _("Move %(move)s of the log reads “%(new)s” instead of “%(old)s”.") % values
