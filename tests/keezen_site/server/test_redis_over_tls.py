"""`rediss://`, against a real Redis with a self-signed certificate for 127.0.0.1."""

import os
import shutil
from unittest.mock import patch

import pytest
import redis
from celery import Celery
from kombu.exceptions import OperationalError

from keezen_site import environment
from tests.certificates import self_signed
from tests.services import Program, free_port


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its port and its certificate."""
    if not shutil.which("redis-server"):
        pytest.skip("needs `redis-server` on PATH")
    folder, port = tmp_path_factory.mktemp("redis"), free_port()
    key, certificate = self_signed(folder)
    place = ["--bind", "127.0.0.1", "--port", "0", "--tls-port", str(port), "--save", "", "--dir", folder]
    tls = ["--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    program = Program(["redis-server", *place, *tls], None, folder / "log")
    try:
        program.wait_until_it_says("Ready to accept connections")
        yield port, certificate
    finally:
        program.kill()


def celery_connects(url):
    with Celery(broker=url, set_as_current=False) as app, app.connection_for_write() as connection:
        return connection.ensure_connection(max_retries=0).connected


def the_redis_client_connects(url):
    with redis.Redis.from_url(url) as client:
        return client.ping()


@pytest.mark.server
@pytest.mark.parametrize("connects", [celery_connects, the_redis_client_connects])
@pytest.mark.parametrize(
    ("host", "query", "refusal"),
    [
        ("127.0.0.1", "", "self.signed"),
        ("127.0.0.1", "?ssl_ca_certs={}", None),
        ("localhost", "?ssl_ca_certs={}", "mismatch"),
        ("localhost", "?ssl_ca_certs={}&ssl_check_hostname=false", None),
        ("localhost", "?ssl_cert_reqs=none", None),
        ("localhost", "?ssl_cert_reqs=CERT_NONE", None),
    ],
)
def test_the_certificate_is_checked_unless_the_address_says_otherwise(server, connects, host, query, refusal):
    port, certificate = server
    with patch.dict(os.environ, CELERY_BROKER_URL=f"rediss://{host}:{port}/0{query.format(certificate)}"):
        url = environment.broker_url()
        if refusal:
            with pytest.raises((OperationalError, redis.ConnectionError), match=refusal):
                connects(url)
        else:
            assert connects(url)


def test_a_typing_error_does_not_turn_the_check_off(monkeypatch):
    monkeypatch.setenv("CELERY_BROKER_URL", "rediss://:secret@localhost/0?ssl_cert_reqs=requird")
    with pytest.raises(environment.BadSetting, match="ssl_cert_reqs must be") as refusal:
        environment.broker_url()
    assert "secret" not in str(refusal.value)


def test_each_address_to_fail_over_to_is_checked_and_a_plain_one_stays(monkeypatch):
    monkeypatch.setenv("CELERY_BROKER_URL", "redis://localhost/0;rediss://localhost/1")
    checked = "rediss://localhost/1?ssl_cert_reqs=required&ssl_check_hostname=true"
    assert environment.broker_url() == f"redis://localhost/0;{checked}"
