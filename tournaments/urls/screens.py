"""The clock, the projector and paper."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
