"""Championships, players over time, brackets and cross tables."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
