"""A review in one line, for `keezen review`."""

from games.engine import Game
from games.engine.messages import Words
from games.percentages import percent

from .reviewing import Review

_UNREADABLE = Words("unreadable, line {line}: {cause}", "onleesbaar, regel {line}: {cause}")
_ABSENT = Words(
    "no figures: they are only for games of four in teams, with help=finished and win=both",
    "geen cijfers: die zijn er alleen voor vier spelers in teams, met help=finished en win=both",
)
_FIGURES = Words(
    "estimated chance of {side} from {first} to {last}; in percentage points, luck {luck:+} and skill {skill:+}",
    "geschatte winkans van {side} van {first} naar {last}; in procentpunten: geluk {luck:+} en kunde {skill:+}",
)
_UNKNOWN = Words(
    "lines without a known position, and so without figures: {count}",
    "regels zonder bekende stelling, en dus zonder cijfers: {count}",
)
_INCIDENTS = Words("faults, penalties and corrections {points:+}", "fouten, straffen en correcties {points:+}")
_UNNOTED = Words("folds with unnoted cards: {count}", "gepast zonder alle kaarten te noteren: {count} keer")
_APPROXIMATE = Words(
    "approximate, as these options were not trained", "bij benadering, want deze opties zijn niet getraind"
)


def summary(game: Game, review: Review, language: str) -> str:
    """Gives the figures of the first side. Those of the other are their opposite."""
    if game.errors:
        return _UNREADABLE.pick(language).format(line=game.errors[0].line, cause=game.errors[0].message(language))
    if not (review.luck and review.skill and review.incidents):
        return _ABSENT.pick(language)
    known = [percent(chances[0]) for chances in (review.start, *review.chances) if chances]
    luck, skill, incidents = (round(100 * each[0]) for each in (review.luck, review.skill, review.incidents))
    side = "+".join(game.rules.sides[0])
    parts = [_FIGURES.pick(language).format(side=side, first=known[0], last=known[-1], luck=luck, skill=skill)]
    if incidents:
        parts.append(_INCIDENTS.pick(language).format(points=incidents))
    if unknown := review.chances.count(None):
        parts.append(_UNKNOWN.pick(language).format(count=unknown))
    if unnoted := sum(player.unnoted_folds for player in review.players.values()):
        parts.append(_UNNOTED.pick(language).format(count=unnoted))
    if review.accuracy == "approximate":
        parts.append(_APPROXIMATE.pick(language))
    return "; ".join(parts)
