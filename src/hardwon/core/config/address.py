"""Where a store is: a folder, a PostgreSQL database or a hardwon server."""

import re
from ipaddress import ip_address
from pathlib import Path

from hardwon.core.errors import InputError
from hardwon.core.redact import without_password

Address = Path | str
"""A folder, or a URL."""

_DATABASE = ("postgresql://", "postgres://")
_SERVER = ("https://", "http://")


def parse(given: str) -> Address:
    scheme, separator, rest = given.partition("://")
    if not separator:
        return Path(given).expanduser().absolute()
    url = f"{scheme.strip().lower()}://{rest.strip()}"
    if not url.startswith((*_DATABASE, *_SERVER)):
        raise InputError(
            f"There is no {scheme}:// store. Name a folder, or a postgresql:// or https:// address."
        )
    if re.match(r"[^:/@]*+:[^?@/]*+[@/][^?@]*+@", rest):
        raise InputError(f"The password for {shown(url)} has an @ or a /. Write it as %40 or %2F.")
    return url.rstrip("/") if is_server(url) else url


def is_server(address: Address) -> bool:
    return isinstance(address, str) and address.startswith(_SERVER)


def is_loopback(host: str) -> bool:

    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def shown(address: Address) -> str:
    return str(address) if isinstance(address, Path) else without_password(address)
