"""What a view gives to have its page told of changes. The server holds the stream: see `keezen_site.server.streams`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from tournaments.domain.news import Topic
from tournaments.models import Event

# A server that can hold streams puts a function under this key in the request's META, which takes the listener.
LISTEN = "keezen.listen"

Message = dict[str, Any]


class Urgency(IntEnum):
    AT_ONCE = 0
    SOON = 1
    WHEN_QUIET = 2


@dataclass(frozen=True, eq=False)
class Update:
    """Work that listeners are owed. `make` gets many of them together, and runs in a thread."""

    make: "Callable[[list[Any]], Iterable[tuple[Listener, Message]]]"
    urgency: Urgency
    groups_at_a_time: int


class Listener:
    """An open page that is told which of its topics have changed, and then fetches itself.

    The server calls its methods from the event loop, so they must not wait or ask the database.
    """

    # Seconds between two messages, for each page that listens to the same topic. It keeps a crowd from asking at once.
    pause_for_each = 0.05

    def __init__(self, event: Event, *topics: str, minutes: float = 60) -> None:
        """The stream ends after about so many `minutes`, and its reader's rights are checked when it is opened anew."""
        self.topics = (*topics, Topic.GONE.of(event.pk))
        self.minutes = minutes
        # Listeners in one group are updated together.
        self.group: object = self
        self.unsent: dict[str, Message] = {}

    def open(self) -> Iterable[Update]:
        """Catches up with what changed between the page's own request and this one."""
        self.add({"changed": {"page": 0}})
        return ()

    def hear(self, topic: str, number: int) -> Iterable[Update]:
        earlier = self.unsent.get("", {}).get("changed", {})
        self.add({"changed": earlier | {topic: number}})
        return ()

    def add(self, message: Message) -> None:
        """Has a message sent. It replaces an unsent one about the same part, so nothing piles up for a slow reader."""
        self.unsent.pop(message.get("part", ""), None)
        self.unsent[message.get("part", "")] = message

    @property
    def is_over(self) -> bool:
        return Topic.GONE in self.unsent.get("", {}).get("changed", {})


def stream(request: HttpRequest, listener: Listener) -> HttpResponse:
    """Answers with an event stream. A server that cannot hold one answers 204, and the page then polls."""
    response = HttpResponse(content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
    if LISTEN not in request.META:
        response.status_code = 204
    elif request.method == "GET":
        request.META[LISTEN](listener)
    add_never_cache_headers(response)
    return response
