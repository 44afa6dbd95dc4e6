from django.urls import include, path

# The busiest come first, as addresses are tried in turn.
AREAS = ("public", "hall", "manage", "api", "accounts", "screens", "seasons", "transfer")

urlpatterns = [path("", include(f"tournaments.urls.{area}")) for area in AREAS]
