"""Recording at the table, and the pocket referee."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
