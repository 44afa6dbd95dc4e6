"""Reads an event's logo and sponsors with their images, for what is drawn or printed."""

from dataclasses import asdict, dataclass
from typing import Any

from tournaments.models import Event
from tournaments.models.json_types import StoredSponsor


@dataclass(frozen=True)
class Sponsor:
    """`url` is empty or a web address, and `image` is a PNG or a JPEG."""

    name: str
    url: str
    image: bytes | None


@dataclass(frozen=True)
class Face:
    """`logo` is a PNG or a JPEG. Every image shows well on white, and the sponsors are in their order."""

    logo: bytes | None = None
    sponsors: tuple[Sponsor, ...] = ()


def sponsor_with(event: Event, key: str) -> StoredSponsor | None:
    return next((sponsor for sponsor in event.sponsors if sponsor["key"] == key), None)


def images_of(event: Event) -> dict[str, bytes]:
    """The event's images by name. It takes one query, or none if there are no images."""
    if not event.image_names:
        return {}
    return {name: bytes(content) for name, content in event.face_images.values_list("name", "content")}


def face_of(event: Event) -> Face:
    images = images_of(event)
    sponsors = (Sponsor(each["name"], each["url"], images.get(each["image"])) for each in event.sponsors)
    return Face(images.get(event.logo), tuple(sponsors))


def face_data(event: Event) -> dict[str, Any]:
    """The face as a `Document` takes it, for `logo` and `sponsors` in `documents/face.typ`."""
    return asdict(face_of(event))
