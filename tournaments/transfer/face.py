"""The images of the logo and the sponsors in an uploaded event file."""

from io import BytesIO

from django.utils.translation import gettext as _

from tournaments.domain.errors import BadInput
from tournaments.domain.face.encoding import encode
from tournaments.models import Event, FaceImage
from tournaments.transfer.errors import damaged
from tournaments.transfer.rows import Rows


def encode_images_again(rows: Rows) -> None:
    """Treats each image that the event names as an upload, since anybody can make such a file. It drops the others."""
    [event] = rows[Event]
    sent = {image.name: image.content for image in rows[FaceImage]}
    names, contents = {"": ""}, {}
    # In the file's order, and then those that it lacks.
    for name in [name for name in sent | dict.fromkeys(event.image_names) if name in event.image_names]:
        try:
            names[name], contents[names[name]] = encode(BytesIO(sent.get(name, b"")))
        except BadInput as refusal:
            raise damaged(_("The logo or a sponsor's image: %(reason)s") % {"reason": refusal}) from None
    event.logo = names[event.logo]
    event.sponsors = [sponsor | {"image": names[sponsor["image"]]} for sponsor in event.sponsors]
    rows[FaceImage] = [FaceImage(event_id=event.pk, name=name, content=content) for name, content in contents.items()]
