"""A certificate for the servers that tests start on this computer."""

import shutil
import subprocess

import pytest


def self_signed(folder):
    """Gives the files of a new key and its certificate, which is for 127.0.0.1."""
    if not shutil.which("openssl"):
        pytest.skip("needs `openssl` on PATH")
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    signing = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate]
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", *signing, *names], check=True, capture_output=True)
    return key, certificate
