"""What the simulator, the twin and the tests may read from a running box."""

from msgspec import Struct
from PIL import Image

from wavelength.app.modes.mode import Game
from wavelength.app.state.history import Played
from wavelength.app.ui.prompts import Page, Phase
from wavelength.cards.deck import Spectrum
from wavelength.mechanism.diagnostic.verdict import Diagnosis
from wavelength.troubles import Trouble


class Snapshot(Struct, frozen=True):
    """The box at one moment. Only the picture of a drawn look shows a hidden target."""

    page: Page
    text: tuple[str, ...] = ()
    picture: Image.Image | None = None  # as it was sent to the display
    dozing: bool = False  # dark, so the next press only wakes it
    game: Game | None = None
    guesser: str | None = None
    awaited: tuple[str, ...] = ()  # all who are still to lock a guess
    can_unlock: bool = False
    draws_target: bool = False
    draws_needle: bool = False
    diagnosis: Diagnosis | None = None
    has_target: bool = False
    locked_deg: float | None = None  # from the dial's last lock until the round is scored
    last_round: Played | None = None
    distrusted: tuple[Trouble, ...] = ()
    has_display: bool = True  # or its pages go to the log
    card: Spectrum | None = None  # the side in play, until the round is scored

    @property
    def phase(self) -> Phase:
        return self.page.prompt.phase
