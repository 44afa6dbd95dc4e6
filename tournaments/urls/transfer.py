"""Taking one event to another installation."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
