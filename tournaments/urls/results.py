from django.urls import include, path

from tournaments.views.results import desk, tables

of_a_table = [
    path("", tables.table_page, name="table"),
    path("remove-result/", tables.remove_result, name="remove-result"),
    path("reports/dismiss/", tables.dismiss_reports, name="dismiss-reports"),
    path("reports/<int:pk>/adopt/", tables.adopt_report, name="adopt-report"),
]

urlpatterns = [
    path("d/<slug:code>/", desk.slip_code, name="slip-code"),
    path("manage/<slug:slug>/desk/", desk.desk, name="desk"),
    path("manage/<slug:slug>/rounds/<int:round_number>/tables/<int:number>/", include(of_a_table)),
]
