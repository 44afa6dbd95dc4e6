"""A ruling in plain words, the same for the referee, the teams, the report and the API."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.models import Ruling
from tournaments.domain.results.slips import describe
from tournaments.formatting import figure

Kind = Ruling.Kind


def decision(ruling: Ruling) -> str:
    """Fetch rulings `with_details()`."""
    sentences = [_main_sentence(ruling)]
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


def _main_sentence(ruling: Ruling) -> str:
    who = ruling.player.name if ruling.player else ruling.entry.name if ruling.entry else ""
    if ruling.kind == Kind.CORRECT_LOG:
        return _correction(ruling)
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
