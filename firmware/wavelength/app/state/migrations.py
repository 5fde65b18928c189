"""All that the box knows of the files of earlier releases.

Each migration turns the plain JSON of one version into that of the next.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

from wavelength.cards.builtin import former_cards
from wavelength.cards.deck import Spectrum
from wavelength.game.geometry import Geometry
from wavelength.game.party import PartyGame
from wavelength.mechanism.calibration import dial_setup
from wavelength.settings import Settings

Json = dict[str, Any]


def game_1_to_2(old: Json) -> Json:
    """Drops the stage after the look, and fills in the fields that version 1 lacked."""
    round_ = old["round"]
    was_unlocked = old["stage"] == "guess" and round_["dial_start_deg"] is None
    return old | {
        "stage": "guess" if old["stage"] == "handover" else old["stage"],
        "round": round_ | {"earlier_locks_deg": [], "was_unlocked": was_unlocked},
        "played": [played | {"earlier": [], "centre_deg": None} for played in old["played"]],
        "earlier_evening": {},
        "cleared_at": None,
        "is_win_cleared": False,
    }


def game_2_to_3(old: Json) -> Json:
    """Keeps guesses by guesser, a card with its played side first, and the history in one place."""
    round_ = old["round"]
    locks_deg = round_["earlier_locks_deg"]
    if old["stage"] in ("call", "reveal", "opening"):
        locks_deg = [*locks_deg, round_["locked_deg"]]
        round_["dial_start_deg"] = round_["locked_deg"]
    guessers = _guessers(old["game"]) if locks_deg else []
    side = round_["side"]
    round_ |= {
        "card": [round_["card"][side], round_["card"][1 - side]] if side else round_["card"],
        "locks_deg": {guessers[index]: lock_deg for index, lock_deg in enumerate(locks_deg)},
    }
    game = _with_psychics(old["game"])
    first = old["rounds_played"] - len(old["played"])
    rounds = [
        _played_2_to_3(played) | {"is_of_tonight": number >= (old["cleared_at"] or 0)}
        for number, played in enumerate(old["played"], first)
    ]
    history = {
        "rounds": rounds,
        "count": old["rounds_played"],
        "earlier": old["earlier_evening"],
        "cleared_game": game if old["is_win_cleared"] else None,
    }
    # That name now belongs to a built-in deck, so the host's own is listed by its file.
    choices = old["choices"]
    own_deck, *mix = (
        "family.deck" if name == "family" else name
        for name in (choices["own_deck"], *choices.get("mix", ()))
    )
    choices |= {"own_deck": own_deck, "mix": mix}
    return old | {"game": game, "round": round_, "history": history}


def _played_2_to_3(old: Json) -> Json:
    needles = *old["earlier"], (old["miss_deg"], old["score"])
    guesses = {
        guesser: {"miss_deg": miss_deg, "score": score}
        for guesser, (miss_deg, score) in zip(_guessers(old["before"]), needles, strict=True)
    }
    centre_deg = old["centre_deg"]
    if centre_deg is None:  # version 1 kept only the miss, so the picture is put in mid-window
        centre_deg = (Geometry().window_deg - old["miss_deg"]) / 2
    card = [old["spectrum"]] if old["spectrum"] else []
    return (
        {"card": card}
        | old
        | {"before": _with_psychics(old["before"]), "guesses": guesses, "centre_deg": centre_deg}
    )


def _with_psychics(game: Json | None) -> Json | None:
    if game is None or game["mode"] != "party":
        return game
    return game | {"psychics": PartyGame.of(len(game["totals"])).psychics[game["rounds_done"] :]}


def _guessers(game: Json) -> list[str]:
    if game["mode"] != "party":
        return [game.get("turn", "team")]
    seats = len(game["totals"])
    return [str((game["rounds_done"] + after) % seats + 1) for after in range(1, seats)]


def calibration_1_to_2(settings: Settings, old: Json) -> Json:
    """Notes the dial's settings, which the first release did not. They are taken to be today's."""
    dial = old["dial"]
    if dial and dial["kind"] == settings.dial.kind and not dial.get("setup"):
        dial["setup"] = dial_setup(settings)
    return old


def diagnoses_1_to_2(old: Json) -> Json:
    """Keys each figure by its id instead of its English label."""
    ids = {
        "slip going right": "slip-right",
        "slip going left": "slip-left",
        "tight spot": "tight-spot",
        "move on release": "creep",
        "backlash change": "backlash",
        "screen drag": "drag",
        "screen travel": "travel",
        "wheel magnet gap": "wheel-gap",
        "dial magnet gap": "dial-gap",
        "wheel spikes": "wheel-spikes",
        "dial spikes": "dial-spikes",
        "needle off tick": "needle-offset",
        "target off needle": "target-offset",
    }
    return {"runs": [{ids.get(label, label): run[label] for label in run} for run in old["runs"]]}


def used_cards_1_to_2(marks: list[int]) -> Json:
    """Counts every drawn card as played, since version 1 did not know which side had been."""
    kept_sides = {_crc(kept, replaced): _crc(kept) for kept, replaced in former_cards()}
    return {"played": [kept_sides.get(mark, mark) for mark in marks]}


def todays_marks(marks: Sequence[int], cards: Iterable[dict[int, Spectrum]]) -> tuple[int, ...]:
    """Replaces an earlier release's marks of these cards: the CRC-32 of a side, or of both.

    A CRC cannot be turned into today's mark without its text, so this waits until a deck is dealt.
    """
    if min(marks, default=inf) >= 2**32:  # none is a CRC
        return tuple(marks)
    newer: dict[int, list[int]] = defaultdict(list)
    for card in cards:
        newer[_crc(*card.values())].extend(card)
        for mark in card:
            newer[mark >> 16].append(mark)  # today's mark is that CRC and 16 more bits
    return tuple(dict.fromkeys(new for old in marks for new in newer.get(old, [old])))


def _crc(*sides: Spectrum) -> int:
    return zlib.crc32("\n".join(f"{side.left}\t{side.right}" for side in sides).encode())
