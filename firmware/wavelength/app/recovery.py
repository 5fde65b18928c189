"""What the box says about a spoilt target, a fault and a dragging screen, and how it goes on."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.maintenance.upkeep import JobFailed, Upkeep
from wavelength.app.pages import common as pages
from wavelength.app.playing_on import PlayingOn
from wavelength.app.secrecy import RoundLost, Secrecy
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.state.session import Without
from wavelength.app.ui.console import Console, MenuPressed
from wavelength.app.ui.dialogs import STEP, confirm, notice, tell, trouble_message
from wavelength.app.ui.prompts import Page, Prompt
from wavelength.display.layout import Message
from wavelength.drivers.buttons import Button
from wavelength.drivers.servo import never
from wavelength.language import _
from wavelength.mechanism.assembly import Mechanism
from wavelength.settings.header import HEADER_PIN
from wavelength.troubles import Fault, Trouble

log = logging.getLogger("wavelength")

# The switches may be wrong about where the screen is, and a digital servo would then push on.
MAY_STALL = (
    Trouble.SCREEN_BETWEEN,
    Trouble.SCREEN_NOT_OPEN,
    Trouble.SCREEN_NOT_SHUT,
    Trouble.SWITCH_STUCK,
)


class Recovery(Struct):
    """Tells the players what has gone wrong, and offers the ways to go on."""

    console: Console
    game: SavedGame
    secrecy: Secrecy
    mechanism: Mechanism
    upkeep: Upkeep
    playing_on: PlayingOn

    async def tell_boot_trouble(self, trouble: Trouble, detail: str) -> None:
        """Says that an update or an edit to the settings was not taken."""
        await tell(self.console, notice(Prompt.BOOT_TROUBLE, pages.NAME, trouble, detail))

    async def tell_damage(self, what: str, damage: Trouble) -> None:
        """Says that a stored file was damaged."""
        log.warning("%s: %s", what, damage)
        await tell(self.console, notice(Prompt.DAMAGED_SAVE, pages.NAME, damage, _(what)))

    async def tell_why_target_is_spoilt(self) -> None:
        session = self.game.session
        if session.notice in Trouble.__members__:
            page = notice(Prompt.TARGET_SPOILT, pages.header(session), Trouble[session.notice])
            self.console.show(page)
            await self.secrecy.hide()
            await tell(self.console, page)
        self.game.commit(replace(session, notice=""))

    async def answer(self, fault: Fault) -> None:
        """Names the fault, and waits for OK or for a sensor to come back."""
        trouble = fault.trouble
        without = self._way_round(trouble)
        log.warning("%s", trouble)
        if trouble is Trouble.DRAG:
            await self._ask_for_diagnostic()
            return
        play_on = partial(self.playing_on.without, without, may_shut=trouble not in MAY_STALL)
        buttons = (Button.OK, Button.LEFT) if without else (Button.OK,)
        page = self._page_of(fault, offers_drawn=bool(without))
        button = await self.console.ask(page, *buttons, until=self._test_of_mending(fault))
        if button is Button.LEFT:
            await play_on()
        elif trouble in self.mechanism.distrusted:
            await self.upkeep.offer_remedies(trouble, play_on)
        elif isinstance(fault, JobFailed):
            await fault.retry()

    def _page_of(self, fault: Fault, *, offers_drawn: bool) -> Page:
        trouble = fault.trouble
        prompt, body = Prompt.FAULT, trouble_message(trouble, self._detail(trouble))
        header = pages.header(self.game.session)
        if isinstance(fault, RoundLost):
            prompt, header = (
                Prompt.ROUND_VOID,
                pages.titled(self.game.session, _("Round cancelled")),
            )
            if trouble in (Trouble.WHEEL_SENSOR, Trouble.WHEEL_MAGNET):
                body = Message(body.title, (_(trouble.remedy), _("MENU: slip diagnostic")))
        footer = _("Press OK to go on")
        if trouble in self.mechanism.distrusted and offers_drawn:
            footer = _("OK: fix it   ◀ do without it")
        elif offers_drawn:
            footer = _("OK: retry   ◀ do without it")
        elif isinstance(fault, JobFailed):
            footer = _("OK: retry   MENU: back")
        return Page(prompt, header, body, footer, trouble=trouble, offers_drawn=offers_drawn)

    def _test_of_mending(self, fault: Fault) -> Callable[[], bool]:
        """A test for when the fault's page may go by itself. News of a lost round never does."""
        if isinstance(fault, RoundLost | JobFailed):
            return never
        if fault.trouble in (Trouble.WHEEL_SENSOR, Trouble.WHEEL_MAGNET):
            return self.mechanism.wheel_sensor.is_sound
        if fault.trouble in (Trouble.DIAL_SENSOR, Trouble.DIAL_MAGNET):
            return self.mechanism.dial_encoder.is_sound
        return never

    def _way_round(self, trouble: Trouble) -> Without:
        """Which parts the game could go on without, to get round this trouble."""
        if trouble.is_of_the_dial:
            return Without.WHEEL_AND_DIAL
        is_needed = trouble is not Trouble.NOT_SAVING and not self.game.session.without
        return Without.WHEEL if is_needed else Without.NOTHING

    def _detail(self, trouble: Trouble) -> str:
        if trouble in MAY_STALL:
            return _("If it hums, switch off")
        pins = self.mechanism.settings.pins
        wheel = pins.wheel_sda, pins.wheel_scl
        if lines := {Trouble.WHEEL_SENSOR: wheel, Trouble.DIAL_SENSOR: pins.dial}.get(trouble):
            return _("Pi's pins {} and {}").format(*(HEADER_PIN[bcm] for bcm in lines))
        return ""

    async def _ask_for_diagnostic(self) -> None:
        header = pages.header(self.game.session)
        body = Message(
            _(Trouble.DRAG.cause), (_("in 3 of the last 10 rounds"), _("◀ do without the wheel"))
        )
        page = Page(Prompt.DRAGGING, header, body, _("OK: test it   ▶ play on"), offers_drawn=True)
        with suppress(MenuPressed):
            button = await self.console.ask(page, Button.OK, *STEP)
            if button is Button.OK:
                await self.upkeep.diagnose()
                return
            if button is Button.LEFT:
                await self.playing_on.without(Without.WHEEL)
                return
            warning = _("Play on anyway?"), _("For the rest of this game")
            await confirm(self.console, Prompt.CONFIRM_PLAY_ON, header, *warning)
            self.game.commit(replace(self.game.session, plays_despite_drag=True))
