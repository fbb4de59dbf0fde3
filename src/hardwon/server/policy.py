"""Where the server listens, and which names and sites it answers to."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from hardwon.core.config.address import is_loopback


@dataclass(frozen=True)
class Policy:
    host: str
    names: tuple[str, ...]
    """Further names that clients know it by, such as a proxy's."""
    rate: float
    """Requests a second, for each token or else each address."""

    @property
    def is_exposed(self) -> bool:
        return not all(map(is_loopback, (self.host, *self.names)))

    def answers_to(self, host_header: str) -> bool:
        """Whether the server accepts a Host header.

        A page on another site can point its own name at this machine, but not an address.
        """
        name = _host_in(f"//{host_header}")
        if is_loopback(name) or name in self.names:
            return True
        if is_loopback(self.host):
            return False
        return _is_address(name) or name in (self.host.lower(), socket.gethostname().lower())

    def trusts(self, origin: str, host_header: str) -> bool:
        is_same = origin.partition("://")[2].lower() == host_header.lower()
        # A proxy may have put its own address in the Host header.
        return is_same or origin.lower() in (f"https://{name}" for name in self.names)


def _host_in(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return "" if parts.username is not None or parts.path else parts.hostname or ""


def _is_address(name: str) -> bool:
    try:
        return ip_address(name) is not None
    except ValueError:
        return False
