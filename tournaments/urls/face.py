from django.urls import include, path

from tournaments.views.face import editing, embeds, images

for_the_organiser = [
    path("", editing.overview, name="face"),
    path("logo/remove/", editing.remove_logo, name="remove-logo"),
    path("sponsors/new/", editing.sponsor, name="new-sponsor"),
    path("sponsors/<slug:key>/", editing.sponsor, name="sponsor"),
    path("sponsors/<slug:key>/remove/", editing.remove_sponsor, name="remove-sponsor"),
    path("sponsors/<slug:key>/move/", editing.move_sponsor, name="move-sponsor"),
]

urlpatterns = [
    path("e/<slug:slug>/images/<str:image>", images.image, name="face-image"),
    path("e/<slug:slug>/preview.png", images.preview_picture, name="link-preview"),
    path("e/<slug:slug>/embed/standings/", embeds.standings, name="embed-standings"),
    path("e/<slug:slug>/embed/tables/", embeds.tables, name="embed-tables"),
    path("manage/<slug:slug>/website/", embeds.website, name="website"),
    path("manage/<slug:slug>/face/", include(for_the_organiser)),
]
