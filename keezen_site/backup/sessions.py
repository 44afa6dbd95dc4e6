"""The sessions that outlive a restore in the pages. An organiser's does not: it names its account by number."""

from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from tournaments.models import Account
from tournaments.permissions import STAFF_SESSION_KEY


def volunteers_sessions() -> list[Session]:
    """Unsaved copies that hold only the links which were opened. Those work if the restored events have them."""
    encode = SessionStore().encode
    return [
        Session(each.session_key, encode({STAFF_SESSION_KEY: links}), each.expire_date)
        for each in Session.objects.filter(expire_date__gt=timezone.now())
        if (links := each.get_decoded().get(STAFF_SESSION_KEY))
    ]


def keep_signed_in(session: SessionBase, account: Account) -> None:
    """Stores the session again, for the restored account.

    Not a new sign-in: the browser's other tabs would drop its cookie, and their forms would have expired.
    """
    session[auth.SESSION_KEY], session[auth.HASH_SESSION_KEY] = str(account.pk), account.get_session_auth_hash()
    Session.objects.filter(session_key=session.session_key).delete()
    session.save(must_create=True)
