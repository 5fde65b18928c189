"""Where a site listens, and whom it lets in."""

import errno
import secrets
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from msgspec import Struct

from wavelength.errors import UserError

DEFAULT_HOST = "127.0.0.1"
TOKEN_BYTES = 12


def listen(host: str, port: int) -> socket.socket:
    """Opens the listening socket. Raises UserError if the address cannot be used."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        raise UserError(
            f"Port {port} is in use, perhaps by another `wavelength`. "
            "Stop that, or give another --port (0 takes any free one)."
        )
    if code == errno.EACCES:
        raise UserError(f"Port {port} is reserved. Give a --port of 1024 or more.")
    raise UserError(f"{host!r} is not an address of this computer. Give another --host.")


class Access(Struct, frozen=True):
    """A site's address, and the rules for which requests it accepts."""

    name: str  # as it is printed
    port: int
    token: str  # the first part of every path; empty by default

    @classmethod
    def at(cls, host: str, listener: socket.socket, token: str = "") -> "Access":
        """Describes a listening socket. Any host but the default gets a token, if it has none."""
        bound_ip, port, *_ = listener.getsockname()
        if not token and host != DEFAULT_HOST:
            token = secrets.token_urlsafe(TOKEN_BYTES)
        if ip_address(bound_ip).is_unspecified:  # every address, so none of them is the one
            host = f"{socket.gethostname().partition('.')[0]}.local"
        return cls(host.lower(), port, token)

    @property
    def address(self) -> str:
        name = f"[{self.name}]" if ":" in self.name else self.name
        return f"http://{name}:{self.port}{self.root}"

    def admits(self, *, host: str, origin: str | None, reached_ip: str) -> bool:
        """Whether a request's Host and Origin are ours.

        A foreign Host is a rebound DNS name, and a foreign Origin is another site's page.
        """
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            return False
        return name in (self.name, reached_ip, "localhost") and origin in (None, f"http://{host}")

    def has_token(self, path: str) -> bool:
        given = path[: len(self.root)]
        return secrets.compare_digest(given.encode(errors="replace"), self.root.encode())

    @property
    def root(self) -> str:
        """The path that all of the site is under."""
        return f"/{self.token}/" if self.token else "/"
