from django.urls import include, path

AREAS = ("public", "manage", "api", "accounts", "hall", "screens", "seasons", "transfer")

urlpatterns = [path("", include(f"tournaments.urls.{area}")) for area in AREAS]
