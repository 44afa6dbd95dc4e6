"""The names of prizes, for the projector, the staff and certificates."""

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.domain.hall.prize_giving import Award
from tournaments.templatetags.keezen import figure

register = template.Library()


@register.filter
def prize_title(award: Award) -> str:
    if award.kind == "poedelprijs":
        return _("Poedelprijs")
    if award.kind == "exact-score":
        return _("Exact score: %(points)s") % {"points": figure(award.value)}
    podium = {
        1: pgettext("prize", "First place"),
        2: pgettext("prize", "Second place"),
        3: pgettext("prize", "Third place"),
    }
    place = podium.get(int(award.value)) or _("Place %(number)s") % {"number": award.value}
    return _("%(place)s (shared)") % {"place": place} if len(award.winners) > 1 else place
