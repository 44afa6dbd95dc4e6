"""The clock, the projector and paper."""

from django.urls import path

from tournaments.views import clock

urlpatterns = [
    path("time/", clock.server_time, name="server-time"),
    path("manage/<slug:slug>/clock/", clock.clock_page, name="clock"),
    path("manage/<slug:slug>/rounds/<int:number>/clock/", clock.change_clock, name="change-clock"),
    path("manage/<slug:slug>/announcements/", clock.clock_page, name="announcements"),
    path("manage/<slug:slug>/projector/", clock.clock_page, name="projector"),
    path("manage/<slug:slug>/prize-giving/", clock.clock_page, name="prize-giving"),
    path("manage/<slug:slug>/paper/", clock.clock_page, name="paper"),
    path("manage/<slug:slug>/paper/cards/", clock.clock_page, name="print-cards"),
    path("manage/<slug:slug>/paper/slips/<int:number>/", clock.change_clock, name="print-slips"),
    path("manage/<slug:slug>/paper/tables/<int:number>/", clock.change_clock, name="print-tables"),
]
