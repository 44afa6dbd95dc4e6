"""The referees' queue, cases and rulings."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
