from django.urls import include, path

from tournaments.views.entries import entries, importing, public

of_an_entry = [
    path("", entries.entry_page, name="entry"),
    path("withdraw/", entries.withdraw, name="withdraw-entry"),
    path("skip/", entries.skip, name="skip-round"),
    path("substitutes/<int:pk>/cancel/", entries.cancel_substitution, name="cancel-substitution"),
    path("delete/", entries.delete, name="delete-entry"),
]

urlpatterns = [
    path("e/<slug:slug>/teams/", public.entries, name="public-entries"),
    path("e/<slug:slug>/teams/<int:number>/", public.entry_page, name="public-entry"),
    path("manage/<slug:slug>/entries/", entries.entry_list, name="entries"),
    path("manage/<slug:slug>/entries.<slug:kind>", entries.export, name="entries-export"),
    path("manage/<slug:slug>/entries/add/", entries.add, name="add-entry"),
    path("manage/<slug:slug>/entries/import/", importing.import_list, name="import"),
    path("manage/<slug:slug>/entries/<int:number>/", include(of_an_entry)),
]
