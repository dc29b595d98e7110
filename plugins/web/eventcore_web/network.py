"""Which address to give to which browser."""

import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, ip_address
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

from eventcore import InputError, say

ONLY_THIS_COMPUTER = say(
    "Only this computer can open the links. For phones on your network, start again with "
    "--host 0.0.0.0"
)
_USUAL_PORTS = {"http": 80, "https": 443}
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def is_loopback(host: str) -> bool:
    """Return True if a host can be reached only from its own computer."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def origin_of(address: str) -> str:
    """Return an address that links can start with, as a browser spells it, or refuse it."""
    with suppress(ValueError):
        origin = address.rstrip("/").lower()
        parts = urlsplit(origin)
        is_bare = origin == f"{parts.scheme}://{parts.netloc}"
        if parts.scheme in _USUAL_PORTS and parts.hostname and parts.port != 0 and is_bare:
            return origin.removesuffix(f":{_USUAL_PORTS[parts.scheme]}")
    raise InputError(
        f"The address must be a URL with no path, such as https://games.example, not {address!r}."
    )


def address_here(host: str, port: int) -> str:
    """Return the address, for a browser on this computer, of a server that listens on `host`."""
    name = _EVERY_ADDRESS.get(host, host)
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def address_for_phones(host: str, port: int) -> str | None:
    """Return the address, for other devices, of a server that listens on `host`, if it has one."""
    if host not in _EVERY_ADDRESS:
        return None if is_loopback(host) else address_here(host, port)
    own = best_address(own_addresses(), default_gateways())
    return own and address_here(own, port)


def best_address(own: Iterable[IPv4Interface], gateways: Sequence[IPv4Address]) -> str | None:
    """Return the address that phones can most likely reach: the one beside the router."""
    usable = [it for it in own if not (it.ip.is_loopback or it.ip.is_link_local)]
    beside_a_router = [it for gateway in gateways for it in usable if gateway in it.network]
    # Without a router, as on a hotspot: Docker and VPNs mostly keep out of 192.168.x.x.
    usable.sort(key=lambda it: (not str(it).startswith("192.168."), not it.ip.is_private))
    return next((str(it.ip) for it in [*beside_a_router, *usable]), None)


def own_addresses() -> list[IPv4Interface]:
    """Return this computer's IPv4 addresses, each with its network."""
    addresses = (it for adapter in ifaddr.get_adapters() for it in adapter.ips)
    return [IPv4Interface((it.ip, it.network_prefix)) for it in addresses if it.is_IPv4]


def default_gateways() -> list[IPv4Address]:
    """Return the routers of the default routes, the preferred one first. No packet is sent."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return gateways_in(Path("/proc/net/route").read_text(errors="replace"))
        netstat = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5, check=True)
        return gateways_in(netstat.stdout.decode("ascii", "replace"))
    return []


def gateways_in(routing_table: str) -> list[IPv4Address]:
    """Return the default routers in the routing table of Linux, Windows or macOS."""
    found = []
    for line in routing_table.splitlines():
        with suppress(ValueError):  # A route with no router, or one of IPv6
            match line.split():
                case [_, "00000000", router, _, _, _, metric, "00000000", *_]:
                    packed = int(router, 16).to_bytes(4, sys.byteorder)
                    found.append((int(metric), IPv4Address(packed)))
                case ["0.0.0.0", "0.0.0.0", router, _, metric]:
                    found.append((int(metric), IPv4Address(router)))
                case ["default", router, *_]:
                    found.append((len(found), IPv4Address(router)))
    return [router for _, router in sorted(found)]


def advice(address: str | None) -> str:
    """Return what to tell the referee about phones, given `address_for_phones`."""
    if address is None:
        return ONLY_THIS_COMPUTER
    return f"Phones reach this server at {address}. A campaign's Share page has their QR codes."
