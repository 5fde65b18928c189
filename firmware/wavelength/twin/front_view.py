"""What a person in front of the box can see and hear. `cover.py` takes a live target out."""

import base64
import math

from wavelength.app.snapshot import Snapshot
from wavelength.app.ui.prompts import Prompt
from wavelength.drivers.knob_dial import CLICKS_PER_TURN
from wavelength.game.geometry import TARGET_SPACING_DEG
from wavelength.language import current_language
from wavelength.link.host import View
from wavelength.settings import Settings
from wavelength.sim.box import SimulatedBox
from wavelength.sim.world.screen import OPEN_DEG
from wavelength.twin import hints

# The screen as the page draws it: how far its pivot lies below the dial's axis, how far its
# leading edge starts below level, and the nearest and furthest that the wheel shows from the axis.
PIVOT_DROP, EDGE_LEAD_DEG, WINDOW_RADII = 20, 9, (42, 99)


def shape_of(settings: Settings) -> View:
    """Returns the sizes that the page needs to draw the box."""
    geometry = settings.geometry
    return {
        "window_deg": geometry.window_deg,
        "ticks_deg": geometry.ticks_deg,
        "wedges": geometry.wedges,
        "target_spacing_deg": TARGET_SPACING_DEG,
        "screen_open_deg": OPEN_DEG,
        "has_wheel": settings.wheel.has_motor,
        "knob_clicks": None if settings.dial.descriptor.has_needle else CLICKS_PER_TURN,
    }


class FrontView:
    """Reads the simulated box's display, needle, screen and sounds for the page."""

    def __init__(self, box: SimulatedBox) -> None:
        self._box = box
        self._panel_state: object = None
        self._pixels = ""

    def view(self, *, has_maker: bool) -> View:
        """Returns all that can be seen and heard now, including a live target."""
        box, world, snapshot = self._box, self._box.world, self._box.snapshot
        page, is_powered = snapshot.page, box.harness is not None
        return {
            "prompt": page.prompt if is_powered else None,
            "private": page.is_private,
            "pixels": self._current_pixels(),
            "contrast": box.panel.contrast,
            "text": snapshot.text if box.panel.is_lit else (),
            "log": () if snapshot.has_display or page.is_private else snapshot.text,
            "hint": hints.in_words(self._hint(snapshot, has_maker)),
            "language": current_language(),
            "addressee": hints.addressee(snapshot),
            "waiting": is_powered and box.is_at_rest,
            "power": is_powered,
            "down": [button for button, contact in world.contacts.items() if contact.is_pushed],
            "needle": round(world.needle.angle_deg, 2),
            "locks": _locks(snapshot),
            "tick": page.number if page.prompt is Prompt.AIM_NEEDLE else None,
            "screen": round(world.screen.angle_deg, 1),
            "centre": self._centre_on_show(),
            "motor": any(world.wheel.inputs),
            "hertz": world.buzzer.hertz,
        }

    def _hint(self, snapshot: Snapshot, has_maker: bool) -> hints.Hint:
        if self._box.harness is None:
            return hints.SWITCHED_OFF
        if has_maker:
            return hints.MAKER_AT_WORK
        if snapshot.dozing:
            return hints.DOZING
        return hints.hint(snapshot, self._box.settings.geometry)

    def _current_pixels(self) -> str:
        """Returns the panel's pixels in base64. They are cached, as decoding would delay steps."""
        panel = self._box.panel
        if (state := panel.state) != self._panel_state:
            self._panel_state = state
            self._pixels = base64.b64encode(panel.picture().tobytes()).decode()
        return self._pixels

    def _centre_on_show(self) -> float | None:
        """Returns the target's centre once the screen has uncovered some of it, or else None."""
        world, geometry = self._box.world, self._box.settings.geometry
        if not world.screen.shows_wheel:
            return None
        centre = world.truth.centre
        _, reach_deg, _ = geometry.wedges[-1]
        centres = (centre + turn for turn in (-TARGET_SPACING_DEG, 0, TARGET_SPACING_DEG))
        # The screen's edge sweeps from right to left, so a target's right side shows first.
        right_sides = (
            min(each + reach_deg, geometry.window_deg)
            for each in centres
            if -reach_deg < each < geometry.window_deg + reach_deg
        )
        shows_colour = any(
            world.screen.angle_deg > _uncovered_at_deg(side - geometry.window_deg / 2)
            for side in right_sides
        )
        return round(centre, 2) if shows_colour else None


def _uncovered_at_deg(from_upright_deg: float) -> float:
    """How far the screen opens before any of the wheel shows in that direction from the axis."""
    across, up = math.sin(math.radians(from_upright_deg)), math.cos(math.radians(from_upright_deg))
    from_pivot = (math.atan2(radius * up + PIVOT_DROP, radius * across) for radius in WINDOW_RADII)
    return math.degrees(min(from_pivot)) + EDGE_LEAD_DEG


def _locks(snapshot: Snapshot) -> list[tuple[float, str]]:
    """Where the real needle was locked. A party's earlier guesses wait for the result."""
    played = snapshot.last_round
    if snapshot.draws_needle:
        return []
    if snapshot.locked_deg is not None:
        return [(round(snapshot.locked_deg, 2), "")]
    is_result = snapshot.page.prompt in (Prompt.RESULT, Prompt.LAST_RESULT)
    if not is_result or played is None:
        return []
    are_several = len(played.guesses) > 1
    return [
        (round(played.centre_deg + guess.miss_deg, 2), guesser if are_several else "")
        for guesser, guess in played.guesses.items()
    ]
