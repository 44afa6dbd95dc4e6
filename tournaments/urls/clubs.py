from django.urls import path

from tournaments.views.clubs import evenings, given_results, history

urlpatterns = [
    path("history/", history.upload, name="history"),
    path("championships/<int:pk>/history/delete/", history.remove, name="delete-history"),
    path("championships/<int:pk>/next-evening/", evenings.next_in_season, name="next-in-season"),
    path("manage/<slug:slug>/next-evening/", evenings.next_after_event, name="next-evening"),
    path("manage/<slug:slug>/entries/tonight/", evenings.tonight, name="tonight"),
    path("manage/<slug:slug>/given-results/", given_results.given_results, name="given-results"),
]
