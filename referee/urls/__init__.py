from django.urls import include, path

AREAS = ("logs", "recording", "cases", "demo")

urlpatterns = [path("", include(f"referee.urls.{area}")) for area in AREAS]
