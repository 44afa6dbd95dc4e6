from django.urls import include, path

from tournaments.views.rounds import ahead, public, rounds, stages

of_a_round = [
    path("", rounds.round_page, name="round"),
    path("draw/", rounds.draw, name="draw"),
    path("by-hand/", rounds.pair_by_hand, name="pair-by-hand"),
    path("swap/", rounds.swap, name="swap"),
    path("repair/", ahead.repair, name="repair-draft"),
    path("publish/", rounds.publish, name="publish"),
    path("take-back/", rounds.take_back, name="take-back"),
    path("discard/", rounds.discard, name="discard-draft"),
]

urlpatterns = [
    path("e/<slug:slug>/tables/", public.tables, name="public-tables"),
    path("e/<slug:slug>/tables/<int:number>/", public.tables, name="public-round"),
    path("manage/<slug:slug>/rounds/", rounds.latest, name="rounds"),
    path("manage/<slug:slug>/rounds/all/", ahead.all_rounds, name="all-rounds"),
    path("manage/<slug:slug>/rounds/tie/", stages.qualifiers, name="tie-at-cut"),
    path("manage/<slug:slug>/rounds/groups/", stages.arrange_groups, name="arrange-groups"),
    path("manage/<slug:slug>/rounds/leavers/", stages.annul_games, name="leavers"),
    path("manage/<slug:slug>/rounds/corrected-winner/", rounds.knock_out_decision, name="knock-out-decision"),
    path("manage/<slug:slug>/rounds/<int:number>/", include(of_a_round)),
]
