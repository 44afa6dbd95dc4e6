"""Changes an event's logo and sponsors. A finished event allows it too, since its results are shared afterwards."""

import re
from collections.abc import Sequence
from typing import IO, Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import limits
from tournaments.codes import new_key
from tournaments.domain.changes import Change, assign, changing
from tournaments.domain.errors import BadInput, Conflict, changed_meanwhile
from tournaments.domain.face.encoding import Encoded, encode
from tournaments.domain.face.read import sponsor_with
from tournaments.domain.news import Topic
from tournaments.models import Event
from tournaments.models.json_types import StoredSponsor


def set_logo(event: Event, by: str, file: IO[bytes]) -> None:
    image = encode(file)
    with changing(event, by) as change:
        _store(change, gettext_noop("Logo changed"), {"logo": image.name}, image)


def remove_logo(event: Event, by: str, expected: str | None = None) -> None:
    """`expected` names the logo that the page showed."""
    with changing(event, by) as change:
        if expected is not None and event.logo not in ("", expected):
            raise changed_meanwhile()
        _store(change, gettext_noop("Logo removed"), {"logo": ""})


def add_sponsor(event: Event, by: str, name: str, url: str = "", file: IO[bytes] | None = None) -> StoredSponsor:
    """Adds it after the others."""
    sponsor = StoredSponsor(key=new_key(), name=_name_from(name), url=link_from(url), image="")
    if image := encode(file) if file is not None else None:
        sponsor["image"] = image.name
    with changing(event, by) as change:
        if len(event.sponsors) >= limits.SPONSORS:
            raise Conflict(_("An event has at most %(most)s sponsors.") % {"most": limits.SPONSORS}, "full")
        _refuse_namesake(event, sponsor)
        sponsors = [*event.sponsors, sponsor]
        _store(change, gettext_noop("Sponsor added"), {"sponsors": sponsors}, image, after=_audited(sponsor))
    return sponsor


def change_sponsor(
    event: Event,
    by: str,
    key: str,
    name: str | None = None,
    url: str | None = None,
    file: IO[bytes] | None = None,
    remove_image: bool = False,
) -> StoredSponsor:
    """What is left out stays as it is. A new `file` goes before `remove_image`."""
    image = encode(file) if file is not None else None
    with changing(event, by) as change:
        old = _sponsor(event, key)
        new = StoredSponsor(
            key=key,
            name=old["name"] if name is None else _name_from(name),
            url=old["url"] if url is None else link_from(url),
            image=image.name if image else "" if remove_image else old["image"],
        )
        _refuse_namesake(event, new)
        values = {"sponsors": [new if each is old else each for each in event.sponsors]}
        _store(change, gettext_noop("Sponsor changed"), values, image, before=_audited(old), after=_audited(new))
    return new


def remove_sponsor(event: Event, by: str, key: str) -> None:
    with changing(event, by) as change:
        gone = _sponsor(event, key)
        sponsors = [each for each in event.sponsors if each is not gone]
        _store(change, gettext_noop("Sponsor removed"), {"sponsors": sponsors}, before=_audited(gone))


def order_sponsors(event: Event, by: str, keys: Sequence[str]) -> None:
    with changing(event, by) as change:
        if sorted(keys) != sorted(each["key"] for each in event.sponsors):
            raise BadInput(_("Give the key of every sponsor, and each one once."))
        sponsors = [_sponsor(event, key) for key in keys]
        names = [each["name"] for each in sponsors]
        _store(change, gettext_noop("Order of the sponsors changed"), {"sponsors": sponsors}, after=names)


def put_sponsor_before(event: Event, by: str, key: str, other: str) -> None:
    """Doing it twice does no harm, and what somebody else did to the rest of the order stays."""
    with changing(event, by):
        keys = [each["key"] for each in event.sponsors]
        if key not in keys or other not in keys:
            raise changed_meanwhile()
        keys.insert(min(keys.index(key), keys.index(other)), keys.pop(keys.index(key)))
        order_sponsors(event, by, keys)


def link_from(typed: str) -> str:
    """The web address that somebody typed, who may have left out `https://`. Empty stays empty. Raises BadInput."""
    if not (typed := typed.strip()):
        return ""
    scheme, rest = typed.split("://", 1) if re.match(r"\w+://", typed) else ("https", typed)
    link = f"{scheme.lower()}://{rest}"
    if len(link) > limits.LINK_LENGTH:
        raise BadInput(_("A link may have at most %(most)s characters.") % {"most": limits.LINK_LENGTH})
    refusal = _("“%(link).60s” is not the address of a website. Write it as www.example.nl.") % {"link": typed}
    try:
        URLValidator(["http", "https"])(link)
    except ValidationError:
        raise BadInput(refusal) from None
    # A mail address would pass for a website with a user's name in front.
    if "@" in urlsplit(link).netloc:
        raise BadInput(refusal)
    return link


def _name_from(typed: str) -> str:
    if not 0 < len(name := typed.strip()) <= limits.NAME_LENGTH:
        raise BadInput(_("A sponsor needs a name, of at most %(most)s characters.") % {"most": limits.NAME_LENGTH})
    return name


def _refuse_namesake(event: Event, sponsor: StoredSponsor) -> None:
    others = (each["name"].casefold() for each in event.sponsors if each["key"] != sponsor["key"])
    if sponsor["name"].casefold() in others:
        raise Conflict(_("%(name)s is already a sponsor.") % {"name": sponsor["name"]}, "duplicate")


def _sponsor(event: Event, key: str) -> StoredSponsor:
    if sponsor := sponsor_with(event, key):
        return sponsor
    raise changed_meanwhile()


def _audited(sponsor: StoredSponsor) -> dict[str, object]:
    return {"name": sponsor["name"], "link": sponsor["url"], "image": bool(sponsor["image"])}


def _store(change: Change, action: str, values: dict[str, Any], image: Encoded | None = None, **audited: Any) -> None:
    """Saves and logs what differs, and keeps just the images that the event then names."""
    event = change.event
    _before, after = assign(event, values)
    if not after:
        return
    if image:
        event.face_images.get_or_create(name=image.name, defaults={"content": image.content})
    event.face_images.exclude(name__in=event.image_names).delete()
    # No part of a team's page shows them, so the teams need not be told.
    change.log(action, topic=Topic.PUBLIC, **audited)
