"""Notes on conduct, and spot checks."""

from django.urls import path

from referee.urls.cases import REFEREE, TABLE
from referee.views import conduct

urlpatterns = [
    path(f"{REFEREE}/conduct/", conduct.conduct, name="conduct"),
    path(f"{REFEREE}/conduct/<int:pk>/", conduct.note_page, name="conduct-note"),
    path(f"{REFEREE}/conduct/<int:pk>/remove/", conduct.remove_note, name="remove-note"),
    path(f"{REFEREE}/{TABLE}/conduct/", conduct.table_conduct, name="table-conduct"),
    path(f"{REFEREE}/{TABLE}/spot-check/", conduct.mark_checked, name="spot-check-done"),
]
