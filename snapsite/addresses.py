"""This machine's own addresses."""

import ipaddress
import socket
from collections.abc import Iterator

import ifaddr

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
# Bridges for containers and virtual machines, and tunnels: no phone in the room is on those.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "bridge", "tun", "utun", "wg", "tailscale")


class OwnHosts(list[str]):
    """For `ALLOWED_HOSTS`. The machine may join a network after Snap has started, or be given another address.

    Django reads only as far as the first match, so the system is asked again only about a host that would be refused.
    """

    def __init__(self) -> None:
        super().__init__(_own_hosts())

    def __iter__(self) -> Iterator[str]:
        yield from self.copy()
        self[:] = now = _own_hosts()
        yield from now


def _own_hosts() -> list[str]:
    """Every name and address by which a browser may reach this machine."""
    name = socket.gethostname().lower()
    ips = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    addresses = [ip if isinstance(ip, str) else f"[{ip[0]}]" for ip in ips]
    return [*LOOPBACK_HOSTS, "0.0.0.0", name, f"{name.split('.')[0]}.local", *addresses]


def network_address() -> str | None:
    """The address that other devices on the same network are most likely to reach."""
    candidates = [
        (adapter.nice_name.startswith(VIRTUAL_ADAPTERS), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not address.is_loopback and not address.is_link_local
    ]
    return min(candidates)[-1] if candidates else None
