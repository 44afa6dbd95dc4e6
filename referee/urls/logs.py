"""Move logs: uploading, verification and replay."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
