from django.urls import path

from tournaments.views.careers import honours, links, own_page

urlpatterns = [
    path("me/<slug:secret>/", own_page.own_page, name="own-page"),
    path("p/<slug:profile>/", own_page.public_page, name="public-player"),
    path("h/<slug:roll>/", honours.public_honours, name="public-honours"),
    path("players/honours/", honours.honours, name="honours"),
    path("players/links/", links.links, name="player-links"),
    path("players/links.<slug:kind>", links.download_links, name="player-links-file"),
    path("players/<int:pk>/link/", links.change_link, name="player-link"),
    path("championships/<int:pk>/over/", honours.end_season, name="end-season"),
]
