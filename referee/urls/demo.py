from django.urls import path

from referee.views.demo import demo

urlpatterns = [path("demo/", demo, name="demo")]
