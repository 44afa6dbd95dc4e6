"""Which part of the guide a page's Help opens."""

from django.http import HttpRequest
from django.urls import ResolverMatch, reverse

# A page goes by the name of its address, or else by the nearest package of its view that is listed.
PAGES = {
    "starting-and-signing-in": ["tournaments.views.accounts"],
    "making-an-event": ["tournaments.views.events", "referee.views.demo"],
    "logo-sponsors-and-your-website": ["tournaments.views.face"],
    "teams-and-players": ["tournaments.views.entries", "leavers"],
    "registration": ["tournaments.views.registration"],
    "in-the-hall": ["tournaments.views.hall", "tournaments.views.accounts.staff"],
    "paper": ["tournaments.views.hall.paper", "referee.views.recording.printed_links"],
    "each-round": ["tournaments.views.rounds", "control"],
    "the-clock-and-the-projector": [
        "tournaments.views.hall.announcements",
        "tournaments.views.hall.clock",
        "tournaments.views.hall.programme",
        "tournaments.views.hall.projector",
    ],
    "the-score-desk": ["tournaments.views.results", "tournaments.views.photos"],
    "the-standings": ["tournaments.views.standings"],
    "the-referee": ["referee.views.cases", "referee.views.conduct", "referee.views.recording.pocket"],
    "recording-a-game": ["referee.views.recording"],
    "move-logs": ["referee.views.logs"],
    "luck-or-skill": ["referee.views.reviews"],
    "the-end": ["tournaments.views.hall.prize_giving", "tournaments.views.hall.prizes", "event-photos"],
    "sharing-the-result": ["tournaments.views.sharing"],
    "seasons-and-finals": ["tournaments.views.championships"],
    "running-a-club": ["tournaments.views.clubs"],
    "players-over-the-years": ["tournaments.views.players"],
    "ratings-and-the-roll-of-honour": ["tournaments.views.careers", "tournaments.views.ratings"],
    "backups": ["tournaments.views.events.transfer", "keezen_site.installation.views"],
    "mail-and-operators": ["keezen_site.installation.views.mail"],
    "for-players": [
        "tournaments.views.entries.public",
        "tournaments.views.events.public",
        "tournaments.views.hall.team_page",
        "tournaments.views.rounds.public",
        "referee.views.cases.team_cases",
        "own-page",
        "own-page-replay",
        "public-honours",
        "public-player",
        "register",
        "sign-up",
        "standings",
        "team-fee",
        "team-photos",
    ],
}
PARTS = {page: part for part, pages in PAGES.items() for page in pages}


def part_for(match: ResolverMatch) -> str | None:
    module = match.func.__module__.split(".")
    names = [match.url_name, *(".".join(module[:length]) for length in range(len(module), 0, -1))]
    return next((PARTS[name] for name in names if name in PARTS), None)


def help_address(request: HttpRequest) -> dict[str, object]:
    """A context processor. It gives a function, so that a part of a page without the link costs nothing."""

    def address() -> str:
        part = request.resolver_match and part_for(request.resolver_match)
        return reverse("help", args=[part] if part else [])

    return {"help_address": address}
