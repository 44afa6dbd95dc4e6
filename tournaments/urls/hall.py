"""Registration, check-in, the teams' private pages and staff."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
