"""Switches phones on and off. While they are off, nothing listens and `phones/` is not imported."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct, field

from wavelength.app.guest_cards import GuestCards
from wavelength.app.state.guestbook import Guestbook
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.ui.console import Console
from wavelength.app.ui.dialogs import notice, tell
from wavelength.app.ui.prompts import Prompt
from wavelength.drivers.board import PhoneLine
from wavelength.game.stage import Stage
from wavelength.language import _
from wavelength.storage import Record
from wavelength.troubles import Trouble

if TYPE_CHECKING:
    from wavelength.app.phones.service import Phones

log = logging.getLogger("wavelength")


class PhoneSwitch(Struct):
    """The menu's *Phones*. They stay on across a power cut."""

    console: Console
    game: SavedGame
    guestbook: Record[Guestbook]
    guest_cards: GuestCards
    open_line: Callable[[], PhoneLine]
    make_phones: Callable[[PhoneLine], Phones]
    phones: Phones | None = None  # while they are on
    _came_on: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def are_awaited(self) -> bool:
        """Whether only phones are still to guess."""
        return self.game.session.stage is Stage.GUESS and self.game.session.guesser is None

    async def wait_for_guesses(self) -> None:
        assert self.phones  # no seat has a phone while they are off
        await self.phones.wait_for_guesses()

    async def run(self) -> None:
        """Serves the phones whenever they are on, until it is cancelled."""
        try:
            while True:
                await self._came_on.wait()
                self._came_on.clear()
                if self.phones:
                    await self.phones.serve()
        finally:
            if self.phones:
                self.phones.close()

    def resume(self) -> None:
        """Switches them on again after a boot, if they were on."""
        if self.guestbook.value.secret:
            self.switch_on()
        if self.phones is None:
            self._forget_names()

    def switch_on(self) -> None:
        """Starts to listen for the server. If that fails they stay off, and the log says why."""
        if self.phones:
            return
        try:
            line = self.open_line()
        except OSError as error:
            log.warning("%s (%s)", Trouble.NO_PHONES, error)
            return
        if not self.guestbook.value.secret:
            self.guestbook.amend(secret=line.new_secret())
        self.phones = self.make_phones(line)
        self._came_on.set()

    async def open_menu(self) -> None:
        """Switches them on, and shows the QR code. Its page offers to switch them off."""
        self.switch_on()
        if self.phones is None:
            await tell(self.console, notice(Prompt.NO_PHONES, _("Phones"), Trouble.NO_PHONES))
        elif not await self.phones.invite():
            self._switch_off(self.phones)

    def _switch_off(self, phones: Phones) -> None:
        """Ends every guest's access. The cards that they have written go into their deck."""
        phones.close()
        self.phones = None
        self.guestbook.amend(secret="", guests={}, removed=())
        self.guest_cards.keep_the_rest()
        self._forget_names()

    def _forget_names(self) -> None:
        if self.game.session.names:
            self.game.commit(self.game.session.with_names({}))
