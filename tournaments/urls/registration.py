from typing import get_args

from django.urls import include, path

from tournaments.models.questions import Kind
from tournaments.views.registration import fees, mailings, overview, questions, sign_ups

for_staff = [
    path("", overview.overview, name="registration"),
    path("settings/", overview.change_settings, name="registration-settings"),
    path("fees/", fees.overview, name="fees"),
    path("fees/settings/", fees.change_settings, name="fee-settings"),
    path("fees/mark/", fees.mark, name="mark-fees"),
    path("fees.<slug:kind>", fees.download, name="fees-download"),
    path("mailings/", mailings.overview, name="mailings"),
    path("mailings/new/", mailings.write, name="new-mailing"),
    path("mailings/<int:pk>/", mailings.outcome, name="mailing"),
    path("mailings/<int:pk>/again/", mailings.send_again, name="mailing-again"),
    path("open/", overview.open_or_close, name="registration-open"),
    path("pair/", overview.pair, name="pair-singles"),
    path("mail-cards/", overview.mail_cards, name="mail-cards"),
    path("mails/<int:pk>/again/", overview.send_again, name="send-mail-again"),
    path("erase-contacts/", overview.erase_contacts, name="erase-contacts"),
    path("questions/", questions.question_list, name="questions"),
    *(
        path(f"questions/new/{kind}/", questions.add, {"kind": kind}, name=f"add-{kind}-question")
        for kind in get_args(Kind)
    ),
    path("questions/<slug:key>/", questions.change, name="change-question"),
    path("questions/<slug:key>/move/", questions.move, name="move-question"),
    path("questions/<slug:key>/remove/", questions.remove, name="remove-question"),
    path("<int:pk>/admit/", overview.admit, name="admit-sign-up"),
    path("<int:pk>/cancel/", overview.cancel, name="cancel-sign-up"),
]

urlpatterns = [
    path("e/<slug:slug>/register/", sign_ups.register, name="register"),
    path("sign-up/<slug:secret>/", sign_ups.sign_up_page, name="sign-up"),
    path("sign-up/<slug:secret>/cancel/", sign_ups.cancel, name="sign-up-cancel"),
    path("t/<slug:code>/fee/", fees.how_to_pay, name="team-fee"),
    path("manage/<slug:slug>/registration/", include(for_staff)),
]
