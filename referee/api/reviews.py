"""Reviews of games, the game of the day, and a team's own games."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from referee.api.logs.serializers import ReplayedGame, Shape, replayed_game
from referee.domain.logs import watching
from referee.domain.reviews.game_of_the_day import game_of_the_day
from referee.domain.reviews.story import review_of, story_of
from referee.models import TableLog
from referee.web.lookup import find_own_game, find_players_game, log_or_404
from tournaments.api.base import EventView, PrivateView
from tournaments.api.fields import operation
from tournaments.domain.hall.team_page import find_seat
from tournaments.web.lookup import find_table, find_team

TAG = "reviews"


def _by_side(help_text: str = "") -> serializers.ListField:
    return serializers.ListField(child=serializers.FloatField(), allow_null=True, help_text=help_text)


class ReviewedChoice(Shape):
    move = serializers.IntegerField(help_text="From 1, as in the replay.")
    seat = serializers.CharField()
    played = serializers.CharField(help_text="A line of the log.")
    other = serializers.CharField(help_text="For `costliest` the better move, and for `best` the next best.")
    played_chance = serializers.FloatField(help_text="Of the player's side, knowing the player's own cards.")
    other_chance = serializers.FloatField()
    whole_hand = serializers.BooleanField(help_text="False if only some of the player's cards are known.")
    stake = serializers.FloatField(help_text="How far the best move was ahead of an average one.")


class ReviewedPlayer(Shape):
    given_away = serializers.FloatField(help_text="The chance to win that all the player's choices cost together.")
    choices = serializers.IntegerField()
    best = ReviewedChoice(allow_null=True)
    costliest = ReviewedChoice(allow_null=True)
    unnoted_folds = serializers.IntegerField()


class ReviewFigures(Shape):
    accuracy = serializers.CharField(help_text="`trained`, `approximate` or `absent`.")
    start = _by_side("Each side's chance to win before the first line, from 0 to 1.")
    chances = serializers.ListField(child=_by_side(), help_text="After each line; null where the position is unknown.")
    luck = _by_side("What the cards added to each side's chance.")
    skill = _by_side("What the opponents gave away, less what the side gave away, allowing for their choices.")
    incidents = _by_side("What faults, penalties and corrections added.")
    turning_points = serializers.ListField(child=serializers.IntegerField(), help_text="Up to three moves.")
    players = serializers.DictField(child=ReviewedPlayer(), help_text="By seat.")
    excitement = serializers.FloatField()


class GameAtTable(Shape):
    round = serializers.IntegerField()
    table = serializers.IntegerField()


class ReviewedGame(GameAtTable):
    sides = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()), help_text="Entry numbers, in the figures' order."
    )
    state = serializers.CharField(help_text="`ready`, `waiting`, `failed` or, for staff, `no-result`.")
    summary = serializers.CharField(allow_blank=True, help_text="What won the game, in one sentence.")
    review = ReviewFigures(allow_null=True, help_text="Estimates. Null unless the state is `ready`.")


def _reviewed_game(log: TableLog) -> Response:
    state, figures = review_of(log)
    story, table = story_of(log, figures), log.table
    game = {"round": table.round.number, "table": table.number, "sides": table.side_numbers, "state": state}
    return Response(ReviewedGame(game | {"summary": story.summary if story else "", "review": figures}).data)


class ReviewView(EventView):
    public = True

    @operation(TAG, "A game's chances, luck and skill; public when its replay is", answers=ReviewedGame)
    def get(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        table = find_table(self.event, round_number, number)
        if not self.actor and not watching.may_replay(table):
            raise Http404
        return _reviewed_game(log_or_404(table))


class GameOfTheDayView(EventView):
    public = True

    @operation(TAG, "The most exciting of the reviewed games", answers=GameAtTable)
    def get(self, request: Request, slug: str) -> Response:
        table = game_of_the_day(self.visibility)
        if table is None:
            raise Http404(_("There is no game of the day yet."))
        return Response(GameAtTable({"round": table.round.number, "table": table.number}).data)


class TeamGamesView(PrivateView):
    @operation(TAG, "The team's games that have a log and a result", answers=GameAtTable(many=True))
    def get(self, request: Request, code: str) -> Response:
        return Response(GameAtTable(find_seat(find_team(request, code)).recorded, many=True).data)


class TeamReviewView(PrivateView):
    @operation(TAG, "The review of one of the team's games, once it is over", answers=ReviewedGame)
    def get(self, request: Request, code: str, **numbers: Any) -> Response:
        return _reviewed_game(find_own_game(find_team(request, code), **numbers))


class TeamReplayView(PrivateView):
    @operation(TAG, "Every moment of one of the team's games, once it is over", answers=ReplayedGame)
    def get(self, request: Request, code: str, **numbers: Any) -> Response:
        return Response(replayed_game(watching.replay_of(find_own_game(find_team(request, code), **numbers))))


class PlayersReplayView(PrivateView):
    @operation(TAG, "Every moment of a recorded game on a player's own page", answers=ReplayedGame)
    def get(self, request: Request, secret: str, **game: Any) -> Response:
        return Response(replayed_game(watching.replay_of(find_players_game(request, secret, **game))))
