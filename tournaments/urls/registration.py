from django.urls import include, path

from tournaments.views.registration import overview, sign_ups

for_staff = [
    path("", overview.overview, name="registration"),
    path("settings/", overview.change_settings, name="registration-settings"),
    path("open/", overview.open_or_close, name="registration-open"),
    path("pair/", overview.pair, name="pair-singles"),
    path("mail-cards/", overview.mail_cards, name="mail-cards"),
    path("mails/<int:pk>/again/", overview.send_again, name="send-mail-again"),
    path("erase-contacts/", overview.erase_contacts, name="erase-contacts"),
    path("<int:pk>/admit/", overview.admit, name="admit-sign-up"),
    path("<int:pk>/cancel/", overview.cancel, name="cancel-sign-up"),
]

urlpatterns = [
    path("e/<slug:slug>/register/", sign_ups.register, name="register"),
    path("sign-up/<slug:secret>/", sign_ups.sign_up_page, name="sign-up"),
    path("sign-up/<slug:secret>/cancel/", sign_ups.cancel, name="sign-up-cancel"),
    path("manage/<slug:slug>/registration/", include(for_staff)),
]
