from django.urls import include, path

from keezen_site.installation.views import copies, mail, overview, restoring

urlpatterns = [
    path("api/v1/installation/", include("keezen_site.installation.api.urls")),
    path("join/<slug:secret>/restore/", restoring.upload_at_first_start, name="first-backup-upload"),
    path("installation/", overview.installation, name="installation"),
    path("installation/backup/", overview.download, name="backup-download"),
    path("installation/restore/", restoring.upload, name="backup-upload"),
    path("installation/snapshots/<slug:snapshot>/", restoring.snapshot, name="snapshot"),
    path("installation/copies/", copies.choose, name="choose-folder"),
    path("installation/copies/now/", copies.copy_now, name="copy-now"),
    path("installation/copies/stop/", copies.stop, name="stop-copying"),
    path("installation/copies/status/", copies.status, name="copy-status"),
    path("installation/mail/", mail.set_up, name="mail-server"),
    path("installation/mail/test/", mail.trial, name="trial-mail"),
    path("installation/mail/remove/", mail.remove, name="remove-mail-server"),
    path("installation/operators/", overview.appoint, name="appoint-operator"),
    path("installation/operators/<int:pk>/dismiss/", overview.dismiss, name="dismiss-operator"),
]
