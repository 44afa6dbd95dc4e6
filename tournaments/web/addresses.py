"""Addresses that work on another device: for QR codes, print, mail and links to hand out."""

import socket
import time
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

# A laptop may join another Wi-Fi while it serves.
REMEMBER_SECONDS = 5
# How the adapters of virtual machines, containers and VPNs are named on Windows, macOS and Linux.
VIRTUAL = ("vethernet", "virtualbox", "vmware", "vmnet", "vbox", "docker", "br-", "veth", "virbr", "tun", "utun", "wg")
WIRELESS = ("wi-fi", "wifi", "wl", "en0")


def full_address(request: HttpRequest, path: str) -> str:
    if settings.KEEZEN_URL:
        return f"{settings.KEEZEN_URL}{path}"
    origins = lan_origins()
    if origins and f"http://{request.get_host()}" not in origins:
        return f"{origins[0]}{path}"
    return request.build_absolute_uri(path)


def trusted_origin(request: HttpRequest) -> str:
    """For a secret that is mailed on a stranger's request: that stranger chooses the Host header."""
    origins = [settings.KEEZEN_URL, *lan_origins(), f"http://127.0.0.1:{request.get_port()}"]
    return next(filter(None, origins))


def lan_origins() -> list[str]:
    """Where phones may find this laptop, the likeliest first. Empty unless it serves with `--lan`."""
    if settings.LAN_PORT is None:
        return []
    return [f"http://{host}:{settings.LAN_PORT}" for host in _recent_lan_hosts(time.monotonic() // REMEMBER_SECONDS)]


def network_of(request: HttpRequest) -> str:
    """Who limits count as one visitor: an IPv4 address, or the block of IPv6 addresses that one connection gets."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def is_loopback(address: str) -> bool:
    """Whether a full address leads every device to itself, so that it is of no use to a phone."""
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def is_this_computer(host: str) -> bool:
    return host.startswith("127.") or host in lan_hosts()


@lru_cache(maxsize=1)
def _recent_lan_hosts(period: float) -> list[str]:
    return lan_hosts()


def lan_hosts() -> list[str]:
    """Read from the machine's own adapters, so it needs no internet and sends nothing."""
    states = psutil.net_if_stats()
    found = []
    for adapter, addresses in psutil.net_if_addrs().items():
        if adapter in states and not states[adapter].isup:
            continue
        hosts = [IPv4Address(address.address) for address in addresses if address.family == socket.AF_INET]
        found += [(_doubts(adapter, host), host) for host in hosts if not host.is_loopback and not host.is_link_local]
    return [str(host) for _, host in sorted(found)]


def _doubts(adapter: str, host: IPv4Address) -> tuple[bool, ...]:
    name = adapter.lower()
    return name.startswith(VIRTUAL), not host.is_private, not name.startswith(WIRELESS)


def site_of(request: HttpRequest) -> str:
    """How links in mail begin."""
    return full_address(request, "/").rstrip("/")
