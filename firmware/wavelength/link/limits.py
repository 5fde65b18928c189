"""How often the two ends of a link speak, and how much a page may send."""

from dataclasses import dataclass

from wavelength.drivers.clock import now


@dataclass(frozen=True)
class Limits:
    """One site's limits for each of its links."""

    beat_s: float  # the server speaks at least this often, and the page answers
    stale_s: float  # an older command is dropped, and a page that is this far behind holds nothing
    secret_s: float  # a secret is shown for no longer than this after it was last allowed
    frame_s: float | None  # how often to look for news; None if the host says when it has some
    message_bytes: int
    messages_per_s: int
    burst: int


class Allowance:
    """Limits how often a page may do something: a token bucket."""

    def __init__(self, per_s: float, burst: int) -> None:
        self._per_s = per_s
        self._burst = burst
        self._left = float(burst)
        self._counted_at = now()

    def covers(self, cost: int) -> bool:
        """Spends so much if the page has it left, and returns whether it had."""
        time = now()
        earned = (time - self._counted_at) * self._per_s
        self._counted_at = time
        self._left = min(self._left + earned, self._burst)
        if self._left < cost:
            return False
        self._left -= cost
        return True
