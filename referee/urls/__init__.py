"""The addresses of the pages, by subject. Those of the API are in `referee.api.urls`."""

from django.urls import include, path

from referee.urls import cases, conduct, logs, recording, reviews
from referee.views.demo import demo

urlpatterns = [
    *(path("", include(subject)) for subject in (logs, recording, cases, conduct, reviews)),
    path("demo/", demo, name="demo"),
]
