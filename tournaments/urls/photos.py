from django.urls import path

from tournaments.views import photos

PHOTOS = "rounds/<int:round_number>/tables/<int:number>/photos"

urlpatterns = [
    path(f"t/<slug:code>/{PHOTOS}/", photos.team_photos, name="team-photos"),
    path(f"t/<slug:code>/{PHOTOS}/<int:pk>/", photos.team_picture, name="team-picture"),
    path(f"manage/<slug:slug>/{PHOTOS}/", photos.table_photos, name="table-photos"),
    path(f"manage/<slug:slug>/{PHOTOS}/<int:pk>/", photos.picture, name="picture"),
    path(f"manage/<slug:slug>/{PHOTOS}/<int:pk>/erase/", photos.erase, name="erase-photo"),
    path("manage/<slug:slug>/photos/", photos.event_photos, name="event-photos"),
]
