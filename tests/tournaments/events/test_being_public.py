import datetime

from django.utils import timezone

from tests.helpers import draft_round, make_event, play_round
from tournaments.models import Event


def test_an_event_and_the_list_agree_on_being_public(organiser):
    hour = datetime.timedelta(hours=1)
    opened, _later, playing, drafted = (
        make_event(organiser, 2, registration_opens=opens)
        for opens in (timezone.now() - hour, timezone.now() + hour, None, None)
    )
    play_round(playing)
    draft_round(drafted)
    assert {event for event in Event.objects.all() if event.is_public} == {opened, playing}
    assert set(Event.objects.public()) == {opened, playing}
