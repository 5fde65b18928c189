"""What is remembered from game to game: wins, the closest guess, and turns as Psychic."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from wavelength.cards.deck import Spectrum

ROUNDS_REMEMBERED = 40


class Closest(Struct, frozen=True):
    """A guess, as a candidate for the evening's best."""

    miss_deg: float
    mode: str
    guesser: str
    spectrum: Spectrum | None
    clue: str = ""
    name: str = ""  # the guesser's, if they had a phone


class Evening(Struct, frozen=True):
    """Totals over all games. The counts are by mode and team, such as "teams left"."""

    wins: dict[str, int] = {}
    turns: dict[str, int] = {}
    closest: Closest | None = None
    rounds: tuple[Closest, ...] = ()  # the best guess of each, for the phones' recap

    def with_round(self, mode: str, team: str, guesses: Iterable[Closest]) -> "Evening":
        best = min(guesses, key=lambda guess: guess.miss_deg)
        is_closest = self.closest is None or best.miss_deg < self.closest.miss_deg
        return replace(
            self,
            turns=_counted(self.turns, mode, [team]),
            closest=best if is_closest else self.closest,
            rounds=(*self.rounds, best)[-ROUNDS_REMEMBERED:],
        )

    def with_win(self, mode: str, winners: Iterable[str]) -> "Evening":
        return replace(self, wins=_counted(self.wins, mode, winners))

    def wins_in(self, mode: str) -> dict[str, int]:
        """The games that each team or seat has won in that mode, the most first."""
        wins = Counter(self.wins).most_common()
        return {key.partition(" ")[2]: count for key, count in wins if key.startswith(f"{mode} ")}

    def turns_of(self, mode: str, team: str) -> int:
        """How often that team or seat has had the Psychic."""
        return self.turns.get(f"{mode} {team}", 0)


def _counted(counts: dict[str, int], mode: str, teams: Iterable[str]) -> dict[str, int]:
    keys = (f"{mode} {team}" for team in teams)
    return counts | {key: counts.get(key, 0) + 1 for key in keys}
