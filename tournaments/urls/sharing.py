from django.urls import path

from tournaments.views import sharing

urlpatterns = [
    path("manage/<slug:slug>/share/", sharing.share_event, name="share"),
    path("championships/<int:pk>/share/", sharing.share_season, name="share-championship"),
    path("shared/<str:secret>/", sharing.on_a_phone, name="shared"),
    path("shared/<str:secret>/standings.<slug:kind>", sharing.file_on_a_phone, name="shared-file"),
]
