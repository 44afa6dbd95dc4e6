from django.urls import path

from keezen_site.installation.api import backups, copies, mail, operators

# A name with "backup-upload" gets the larger limit of `keezen_site.web.request_limits`.
urlpatterns = [
    path("", backups.InstallationView.as_view()),
    path("backup/", backups.BackupView.as_view()),
    path("compare/", backups.CompareView.as_view(), name="api-backup-upload-compare"),
    path("restore/", backups.RestoreView.as_view(), name="api-backup-upload"),
    path("snapshots/", backups.SnapshotsView.as_view()),
    path("snapshots/<slug:snapshot>/", backups.SnapshotView.as_view()),
    path("copies/", copies.CopiesView.as_view()),
    path("folders/", copies.FoldersView.as_view()),
    path("mail/", mail.MailServerView.as_view()),
    path("mail/test/", mail.TrialMailView.as_view()),
    path("operators/", operators.OperatorsView.as_view()),
    path("operators/<int:pk>/", operators.OneOperatorView.as_view()),
]
