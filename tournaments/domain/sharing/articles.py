"""The article for the local paper: a draft that follows the result, until somebody saves a text of their own."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import limits
from tournaments.domain.championships.championships import lock
from tournaments.domain.changes import changing
from tournaments.domain.errors import BadInput, Conflict, changed_meanwhile
from tournaments.domain.news import Topic
from tournaments.domain.sharing.events import SharedEvent
from tournaments.domain.sharing.prose import draft_article
from tournaments.domain.sharing.seasons import SharedSeason
from tournaments.models import Article, EventArticle, SeasonArticle

Shared = SharedEvent | SharedSeason


@dataclass(frozen=True)
class Reading:
    """`text` is the saved text or else the `draft`.

    `basis` names the result as it is now, and `version` the saved text; it is empty while there is none.
    """

    text: str
    draft: str
    basis: str
    version: str = ""
    is_outdated: bool = False

    @property
    def is_edited(self) -> bool:
        return bool(self.version)


def read_article(shared: Shared) -> Reading:
    draft, basis, stored = draft_article(shared.result), shared.result.digest, _stored(shared)
    if stored.pk is None:
        return Reading(draft, draft, basis)
    return Reading(stored.text, draft, basis, _version(stored), stored.basis != basis)


def save_article(shared: Shared, by: str, text: str, basis: str | None = None, version: str | None = None) -> None:
    """Keeps a text. `basis` and `version` are those that its writer saw; without them it goes by the present ones."""
    text = "\n".join(text.strip().splitlines())
    if not text or len(text) > limits.ARTICLE_LENGTH:
        raise BadInput(_("An article has from 1 to %(most)s characters.") % {"most": limits.ARTICLE_LENGTH})
    basis = basis or shared.result.digest
    with _changing(shared, by, gettext_noop("Article saved")) as stored:
        if stored.text != text:
            _refuse_unless_seen(stored, version)
        stored.text, stored.basis = text, basis
        stored.save()


def discard_article(shared: Shared, by: str, version: str | None = None) -> None:
    """Goes back to the draft that follows the result."""
    with _changing(shared, by, gettext_noop("Article thrown away")) as stored:
        if stored.pk is not None:
            _refuse_unless_seen(stored, version)
            stored.delete()


def _stored(shared: Shared) -> Article:
    """The saved article, or else a new one."""
    if isinstance(shared, SharedSeason):
        of_season = {"championship": shared.championship}
        return SeasonArticle.objects.filter(**of_season).first() or SeasonArticle(**of_season)
    # The round that was asked for, since the standings may still be those of the one before.
    number = 0 if shared.is_final else shared.after or shared.ranking.after_round
    of_round = {"event": shared.event, "round_number": number}
    return EventArticle.objects.filter(**of_round).first() or EventArticle(**of_round)


def _version(stored: Article) -> str:
    return hashlib.blake2s(stored.text.encode(), digest_size=8).hexdigest() if stored.pk else ""


def _refuse_unless_seen(stored: Article, version: str | None) -> None:
    if stored.pk is not None and version not in (None, _version(stored)):
        raise Conflict(_("Somebody else has just changed the article. Try again to replace their text."), "stale")


@contextmanager
def _changing(shared: Shared, by: str, action: str) -> Iterator[Article]:
    if isinstance(shared, SharedEvent):
        with changing(shared.event, by) as change:
            yield _stored(shared)
            change.log(action, is_public=False, topic=Topic.STAFF)
        return
    with transaction.atomic():
        if not lock(shared.championship):
            raise changed_meanwhile()
        yield _stored(shared)
