"""Erases one person from a store: the games stay, without the name."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from uuid import UUID

from django.db import models

from tournaments import signals
from tournaments.domain.erasure.contacts import NO_CONTACT, erase_details
from tournaments.domain.erasure.names import NameEraser
from tournaments.domain.erasure.photos import remove_photos
from tournaments.domain.erasure.stores import EventRows, Row, Store, owners
from tournaments.entry_lists import name_key
from tournaments.models import (
    AuditEntry,
    Championship,
    Entry,
    Event,
    Mail,
    Member,
    Photo,
    Placement,
    Player,
    PlayerPage,
    Rating,
    SeasonArticle,
    SignUp,
    Standings,
    Substitution,
)
from tournaments.models.anonymous import ANONYMOUS
from tournaments.models.introspection import stored_fields

# The audit phrases that show a player's earlier name.
NAME_CHANGES = ("Player renamed", "Players merged")
# Every other text column below an event counts as prose, so a new one is erased from without being listed.
NOT_PROSE = {
    "tournaments.event": {
        *("name", "time_zone", "rules_preset", "rules_options", "scoring", "tie_breaks", "sanctions"),
        *("sheet_heading", "sheet_results"),
        *("language", "logo", "sponsors", "iban", "payment_link"),
    },
    "tournaments.auditentry": {"action"},
    "tournaments.entry": {"email", "reference"},
    "tournaments.eventarticle": {"basis"},
    "tournaments.faceimage": {"name"},
    "tournaments.hold": {"action", "page"},
    "tournaments.mail": {"language", "site", "fault"},
    "tournaments.mailing": {"reply_to"},
    "tournaments.photo": {"digest"},
    "tournaments.report": {"slip", "contested_by"},
    "tournaments.signup": {"players", "email", "language", "site", "party", "asked_party", "form_key", "reference"},
    "tournaments.stage": {"format"},
    "referee.attachedposition": {"position"},
    "referee.review": {"stored_figures"},
    # A receiver of `erasing_from_event` knows where the lines of a log have names.
    "referee.case": {"move_text"},
    "referee.logrevision": {"added"},
    "referee.ruling": {"old_line", "new_line", "position", "square"},
    "referee.setasidelog": {"text"},
    "referee.setasiderevision": {"added"},
    "referee.tablelog": {"text", "accused_seat", "accepting_seats"},
}


@dataclass(frozen=True)
class PersonErasure:
    """The order to erase a person, by their records' uuids and the names that they had.

    `living` has the uuids of the other players who are not erased. A copy may have the person under a record that is
    gone, so one with the name that is not among these is erased too. `waiting` has the sign-ups that stay.
    """

    organisation: int
    uuids: set[UUID]
    names: set[str]
    living: set[UUID]
    waiting: set[int] = field(default_factory=set)

    def apply(self, store: Store) -> None:
        person = Person(store, self)
        for event in person.events:
            person.erase_from(EventRows(store, event))
        person.erase_records()


class Person:
    """Somebody who is to be erased, as one store knows them."""

    def __init__(self, store: Store, erasure: PersonErasure) -> None:
        self.store, self.erasure = store, erasure
        self.events = store.rows(Event, "organisation_id", [erasure.organisation])
        players = store.rows(Player, "organisation_id", [erasure.organisation])
        asked = set(map(name_key, erasure.names))
        records = [
            row
            for row in players
            if (uuid := UUID(str(row["uuid"]))) in erasure.uuids
            or (uuid not in erasure.living and name_key(row["name"]) in asked)
        ]
        self.ids = {row["id"] for row in records}
        self.names = self._with_earlier_names(erasure.names | {row["name"] for row in records if not row["erased"]})
        self.keys = set(map(name_key, self.names))
        self.others = {row["id"]: row["name"] for row in players if row["id"] not in self.ids}
        self.namesakes = {key for key, name in self.others.items() if name_key(name) in self.keys}
        self.any_name = NameEraser(self.names, self.others.values())
        self.full_name = NameEraser([name for name in self.names if len(name.split()) > 1], self.others.values())

    def _with_earlier_names(self, names: set[str]) -> set[str]:
        """Adds those that the audit trail shows before a correction or a merge."""
        stood_in = [row["member_id"] for row in self.store.rows(Substitution, "player_id", self.ids)]
        members = self.store.rows(Member, "player_id", self.ids) + self.store.rows(Member, "id", stood_in)
        entries = self.store.rows(Entry, "id", {row["entry_id"] for row in members})
        places = {(row["event_id"], row["number"]) for row in entries}
        changes = [
            (row["before"].get("name"), row["after"].get("name"))
            for row in self.store.rows(AuditEntry, "event_id", {event for event, _number in places})
            if row["action"] in NAME_CHANGES and (row["event_id"], row["entry_number"]) in places
            if isinstance(row["before"], dict) and isinstance(row["after"], dict)
        ]
        while earlier := {old for old, new in changes if new in names and isinstance(old, str)} - names:
            names = names | earlier
        return names

    def erase_records(self) -> None:
        """Erases them from what belongs to no event: their records, link and rating, and the seasons' articles."""
        seasons = [row["id"] for row in self.store.rows(Championship, "organisation_id", [self.erasure.organisation])]
        for row in self.store.rows(SeasonArticle, "championship_id", seasons):
            if (text := self.any_name.erased(row["text"])) != row["text"]:
                self.store.update(SeasonArticle, row["id"], {"text": text})
        for model in (PlayerPage, Rating):
            for row in self.store.rows(model, "player_id", self.ids):
                self.store.delete(model, row["id"])
        for key in self.ids:
            self.store.update(Player, key, {"name": ANONYMOUS, "erased": True})

    def erase_from(self, rows: EventRows) -> None:
        scene = Scene(self, rows)
        self._erase_from_entries(scene)
        self._erase_spellings(scene)
        self._erase_from_sign_ups(scene)
        self._erase_photos(scene)
        for model, columns in prose_columns().items():
            for row in rows[model]:
                if eraser := scene.eraser_for(model, row):
                    rows.set(model, row, {column: eraser.erased(row[column]) for column in columns if column in row})
        signals.erasing_from_event.send(Event, scene=scene)

    def _erase_from_entries(self, scene: "Scene") -> None:
        """A substitute's erasure leaves the team's contact details: they are somebody else's."""
        for entry in scene.rows[Entry]:
            if entry["id"] in scene.entered:
                name = " & ".join(self.others.get(player, ANONYMOUS) for player in scene.line_ups[entry["id"]])
                scene.rows.set(Entry, entry, {} if entry["has_own_name"] else {"name": name})
                erase_details(scene.rows, entry)

    def _erase_spellings(self, scene: "Scene") -> None:
        """A spreadsheet may have written their name in a way that no other record has."""
        for member in scene.rows[Member]:
            if member["player_id"] in self.ids and member.get("listed_as"):
                scene.rows.set(Member, member, {"listed_as": ""})

    def _erase_photos(self, scene: "Scene") -> None:
        """All those of their entry's tables: a slip has their name and signature, and a board may have their face."""
        rows = scene.rows
        if scene.played and rows[Photo]:
            tables = {row["table_id"] for row in rows[Placement] if row["entry_id"] in scene.played}
            remove_photos(rows, [row for row in rows[Photo] if row["table_id"] in tables])

    def _erase_from_sign_ups(self, scene: "Scene") -> None:
        rows = scene.rows
        parties = {
            row["party"]
            for row in rows[SignUp]
            if row["id"] not in self.erasure.waiting and self.keys.intersection(map(name_key, row["players"]))
        }
        gone = {row["id"]: row for row in rows[SignUp] if row["entry_id"] is None and row["party"] in parties}
        theirs = gone.keys() | {row["id"] for row in rows[SignUp] if row["entry_id"] in scene.entered}
        mails = [row for row in rows[Mail] if row["entry_id"] in scene.entered or row["sign_up_id"] in theirs]
        rows.remove(Mail, mails)
        rows.remove(SignUp, gone.values())
        for row in rows[SignUp]:
            if row["entry_id"] in scene.entered:
                rows.set(SignUp, row, NO_CONTACT | {"answers": {}})


class Scene:
    """One event from which a person is erased: where they played in it, and where a namesake did."""

    def __init__(self, person: Person, rows: EventRows) -> None:
        self.person, self.rows = person, rows
        # The ids of each entry's players, without and with its substitutes.
        self.line_ups: dict[int, list[int]] = defaultdict(list)
        self.people: dict[int, set[int]] = defaultdict(set)
        for member in sorted(rows[Member], key=lambda row: row["position"]):
            self.line_ups[member["entry_id"]].append(member["player_id"])
            self.people[member["entry_id"]].add(member["player_id"])
        entry_of = {member["id"]: member["entry_id"] for member in rows[Member]}
        for substitution in rows[Substitution]:
            self.people[entry_of[substitution["member_id"]]].add(substitution["player_id"])

        self.entered = {entry for entry, players in self.line_ups.items() if person.ids.intersection(players)}
        self.played = {entry for entry, players in self.people.items() if person.ids & players}
        self.of_namesakes = {entry for entry, players in self.people.items() if person.namesakes & players}
        self.of_namesakes -= self.played
        self._spared_numbers = {row["number"] for row in rows[Entry] if row["id"] in self.of_namesakes}
        # Where they did not play, only a full name is surely theirs, and not even that beside a namesake.
        self.eraser = person.any_name if self.played else None if self.of_namesakes else person.full_name

    def eraser_for(self, model: type[models.Model], row: Row) -> NameEraser | None:
        """None for a row that is about a namesake."""
        if model is AuditEntry and row["entry_number"] is not None:
            # An entry that was deleted, or a substitute who was taken off, left the name here.
            return None if row["entry_number"] in self._spared_numbers else self.person.any_name
        return None if row.get("id" if model is Entry else "entry_id") in self.of_namesakes else self.eraser


@cache
def prose_columns() -> dict[type[models.Model], list[str]]:
    """The columns of an event and of all below it in which somebody may have typed a name."""
    searched: list[type[models.Model]] = [Event, *owners()]
    found = {
        model: [
            column.attname
            for column in stored_fields(model)
            if isinstance(column, models.CharField | models.TextField | models.JSONField)
            and not (column.choices or column.unique or column.name in NOT_PROSE.get(model._meta.label_lower, ()))
        ]
        for model in searched
        if model is not Standings
    }
    return {model: columns for model, columns in found.items() if columns}
