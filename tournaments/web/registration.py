"""Signing up from a request, for the form and the API alike."""

from django.http import HttpRequest

from tournaments.domain.registration import sign_ups
from tournaments.models import Event, SignUp
from tournaments.web.addresses import network_of, site_of


def register_from(request: HttpRequest, event: Event, application: sign_ups.Application) -> SignUp:
    return sign_ups.register(event, application, site=site_of(request), network=network_of(request))
