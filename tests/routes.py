"""Every route of the site, filled in for one made-up event that has something of everything."""

import re
from dataclasses import dataclass
from io import BytesIO

from django.urls import get_resolver
from django.utils import timezone

from games import engine
from keezen_site.backup import snapshots
from keezen_site.backup.archive import write_backup
from referee.domain.cases.calls import call_referee
from referee.domain.cases.cases import open_case
from referee.domain.conduct.notes import note_offence
from referee.domain.conduct.spot_checks import draw_spot_checks
from referee.domain.logs.logs import upload_log
from referee.domain.logs.setting_aside import set_aside
from referee.domain.recording.recording import give_link
from referee.tasks import catch_up_reviews
from tests.helpers import BY, draft_round, enter, make_event, play_round, start_round
from tests.tournaments.photos.pictures import photograph, picture
from tests.tournaments.transfer.files import file_of
from tournaments.domain.accounts.accounts import invite
from tournaments.domain.accounts.operators import appoint
from tournaments.domain.careers.roll import update_roll
from tournaments.domain.entries.attendance import substitute
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.events.settings import update_event
from tournaments.domain.face.actions import add_sponsor, set_logo
from tournaments.domain.hall.announcements import announce
from tournaments.domain.hall.prizes import add_jury_prize
from tournaments.domain.players.pages import give_link as give_players_link
from tournaments.domain.players.pages import make_public, page_of
from tournaments.domain.registration.questions import add_question
from tournaments.domain.results.phone_reports import submit_report
from tournaments.domain.sharing.events import SharedEvent
from tournaments.models import Championship, Staff
from tournaments.permissions import Actor
from tournaments.ranking import Slip
from tournaments.transfer.kept import new_version_path, replaced_versions
from tournaments.web.phone_links import secret_for

CONTACT_DETAILS = ("secret@example.org", "0612345678", "No peanuts")
LONG_NAME = "De Onverschrokken Keezkampioenen van Gasselternijveenschemond"
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Route:
    pattern: str
    methods: tuple[str, ...]

    @property
    def is_api(self):
        return self.pattern.startswith("api/")


def all_routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + PARAMETER.sub(r"<\1>", str(each.pattern))
        if hasattr(each, "url_patterns"):
            yield from all_routes(each.url_patterns, pattern)
        elif view := getattr(each.callback, "cls", None):
            yield Route(
                pattern, tuple(name for name in ("get", "post", "put", "patch", "delete") if hasattr(view, name))
            )
        else:
            yield Route(pattern, ("get", "post"))


class World:
    """Round 1 is played, round 2 is under way, and round 3 is a draft. Team 1 sits at table 1 of round 2."""

    def __init__(self, organiser, teams=8):
        stages = [{"format": "round-robin"}, {"format": "knock-out", "qualifiers": 2}]
        self.event = event = make_event(organiser, teams, adapt={"stages": stages}, public_replays=True)
        update_event(event, BY, registration_opens=timezone.now(), house_rules="No drinks on the table.")
        self.entry = event.entries.get(number=1)
        update_entry(self.entry, BY, name=LONG_NAME, email=CONTACT_DETAILS[0], phone=CONTACT_DETAILS[1])
        play_round(event)
        in_order = [[[number], [number + 1]] for number in range(1, teams, 2)]
        self.table, other = start_round(event, in_order).tables.all()[:2]
        upload_log(self.table, BY, engine.write(engine.simulate(event.rules, 1, max_lines=40)))
        upload_log(other, BY, "A K start\n")
        enter(self.table, 8, 3)
        enter(other, 2, 8)
        report = submit_report(self.table, "#2", Slip(pawns={1: 3, 2: 8}), event.entries.get(number=2))
        self.staff = {role: Staff.objects.create(event=event, name=role, role=role) for role in ("desk", "referee")}
        championship = Championship.objects.create(organisation=organiser.organisation, slug="season", name="Season")
        championship.events.add(event)
        sign_up = event.sign_ups.create(state="single", players=["Els Bos"], email=CONTACT_DETAILS[0], language="nl")
        mailing = event.mailings.create(sent_from=event.uuid, group="all", subject="News", text="Hello", recipients=1)
        event.mails.create(mailing=mailing, entry=self.entry, state="failed", fault="address")
        invitation = invite(organiser.organisation)
        recorder = give_link(self.table, BY)
        draw_spot_checks(self.table.round, BY, teams)
        note_offence(self.table, BY, 1, 1, "hesitating")
        set_logo(event, BY, BytesIO(picture()))
        sponsor = add_sponsor(event, BY, LONG_NAME, "example.org", BytesIO(picture()))
        add_sponsor(event, BY, "Bakker Bos")
        diet = add_question(event, BY, "Diet", "text")
        age = add_question(event, BY, "Age", "choice", choices=[{"label": "Youth", "category": True}, {"label": "Old"}])
        for entry in event.entries.all():
            update_entry(entry, BY, answers={diet["key"]: CONTACT_DETAILS[2], age["key"]: "Youth"})
        jury_prize = add_jury_prize(event, BY, "Best dressed")
        new_version_path(event).write_bytes(file_of(event))
        make_public(give_players_link(self.entry.players[0]))
        own_page = page_of(self.entry.players[0])
        appoint(organiser)
        deputy = organiser.organisation.accounts.create(username="Deputy", is_operator=True)
        write_backup(snapshot := snapshots.folder() / "2027-03-13-200000-000000-before-restore.zip")

        # The first key that is part of a route's pattern gives its value.
        self.values = {
            "pk": {
                "photos/": photograph(self.table).pk,
                "conduct/": note_offence(self.table, BY, 1, 1, "card-back")[0].note.pk,
                "substitutes/": substitute(self.entry, BY, 0, "Teun Kok", 3).pk,
                "reports/": report.pk,
                "invitations/": invitation.pk,
                "organisers/": organiser.organisation.accounts.create(username="Fellow").pk,
                "operators/": deputy.pk,
                "mailings/": mailing.pk,
                "mails/": event.mails.create(sign_up=sign_up, state="failed", fault="address").pk,
                "registration/": sign_up.pk,
                "sign-ups/": sign_up.pk,
                "staff/": self.staff["desk"].pk,
                "announcements/": announce(event, BY, "Coffee is ready").pk,
                "championships/": championship.pk,
                "players/": self.entry.players[0].pk,
                "set-aside/": set_aside(other, Actor(BY, "referee"), "Misplaced", expected=None).pk,
                "calls/": call_referee(other, BY).pk,
                "cases/": open_case(self.table, BY, "Miscounted", move=3).pk,
            },
            "code": {"d/<code>": self.table.code, "": self.entry.code},
            "secret": {
                "join/": invitation.secret,
                **dict.fromkeys(("me/<secret>", "own-page/"), own_page.secret),
                "staff/": self.staff["desk"].secret,
                "shared/": secret_for(SharedEvent(event, 1), self.staff["desk"]),
                "": sign_up.secret,
            },
            "number": {"bracket": 2, "report/<number>": 2, "rounds/<number>/report": 2, "by-hand": 3, "": 1},
            "profile": {"": own_page.public_key},
            "roll": {"": update_roll(organiser.organisation, name="Club", public=True).slug},
            "round_number": {"": 2},
            "slug": {"": event.slug},
            "championship": {"": championship.slug},
            "version": {"": replaced_versions(event)[0].id},
            "snapshot": {"": snapshot.stem},
            "kind": {"shared/": "html", "": "csv"},
            "key": {"questions/": age["key"], "jury": jury_prize["key"], "": sponsor["key"]},
            "image": {"": event.logo},
            "language": {"": "en"},
            "part": {"": "the-score-desk"},
            "page": {"": "scoring"},
        }
        self.values["code"] = {
            **dict.fromkeys(("slip/<code>", "slips/<code>"), self.table.code),
            **dict.fromkeys(("record/<code>", "recording/<code>"), recorder.code),
            **self.values["code"],
        }
        self.secrets = (
            recorder.code,
            own_page.secret,
            invitation.secret,
            sign_up.secret,
            *(each.secret for each in self.staff.values()),
        )
        draft_round(event, anyway=True)
        catch_up_reviews()

    def path(self, route, **given):
        def value(match):
            known = (value for part, value in self.values[match[1]].items() if part in route.pattern)
            return str(given.get(match[1]) or next(known))

        return "/" + PARAMETER.sub(value, route.pattern)
