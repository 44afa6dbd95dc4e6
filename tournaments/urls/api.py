"""The API for events, entries, rounds, results and standings."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
