"""*Shut down*, from the menu."""

import asyncio

from msgspec import Struct

from wavelength.app.pages import common as pages
from wavelength.app.secrecy import Secrecy
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.ui.console import Console
from wavelength.app.ui.dialogs import confirm, notice, tell
from wavelength.app.ui.prompts import Page, Prompt
from wavelength.display.layout import Message
from wavelength.drivers.board import System
from wavelength.language import _
from wavelength.storage.saver import Saver
from wavelength.troubles import Trouble


class ShuttingDown(Struct):
    """Says whether the game is kept, shuts the screen, and halts the Pi."""

    console: Console
    game: SavedGame
    saver: Saver
    secrecy: Secrecy
    system: System
    has_begun: bool = False

    async def ask(self) -> None:
        """Shuts down after a hold of OK. It returns only if the system refuses."""
        header = pages.header(self.game.session)
        is_saved = await self.saver.save_all()
        outlook = _("The game is saved") if is_saved else _("The game is not saved")
        await confirm(self.console, Prompt.CONFIRM_SHUT_DOWN, header, _("Shut down?"), outlook)
        goodbye = Message(_("Goodbye"), (_("Switch off in 15 seconds"),))
        self.console.show(Page(Prompt.GOODBYE, pages.NAME, goodbye))
        await self.secrecy.try_to_hide()
        await self.saver.save_all()
        try:
            self.system.shut_down()
        except OSError:
            unsaved = Message(_(Trouble.NO_SHUTDOWN.cause), (outlook,))
            news = Trouble.NO_SHUTDOWN if is_saved else unsaved
            await tell(self.console, notice(Prompt.NO_SHUT_DOWN, pages.NAME, news))
        else:
            self.has_begun = True
            await asyncio.Event().wait()  # for the system's SIGTERM
