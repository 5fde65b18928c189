"""Going on without a part that has failed, and taking it back into use."""

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.pages import common as pages
from wavelength.app.secrecy import Secrecy
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.state.session import Without
from wavelength.app.ui.console import Console
from wavelength.app.ui.dialogs import confirm, notice, tell
from wavelength.app.ui.prompts import Prompt
from wavelength.display.layout import Message
from wavelength.language import _
from wavelength.mechanism.assembly import Mechanism


class PlayingOn(Struct):
    """Changes which parts the game uses. The scores stay, and a round under way is void."""

    console: Console
    game: SavedGame
    secrecy: Secrecy
    mechanism: Mechanism

    async def without(self, parts: Without, *, may_shut: bool = True) -> None:
        """Goes on with drawn targets. The motors then stay off."""
        self.game.void_live_round()
        lines = [_("Targets will show here")]
        if parts is Without.WHEEL_AND_DIAL:
            lines.append(_("Aim with ◀ and ▶"))
        news = Message(_("Ignore the wheel"), tuple(lines))
        if may_shut and self.mechanism.calibration.screen:
            await self.secrecy.try_to_hide()  # or people would aim at the old target
        self.game.commit(replace(self.game.session, without=parts))
        await tell(self.console, notice(Prompt.PLAYING_ON, pages.header(self.game.session), news))

    async def with_everything(self) -> None:
        """Takes the parts that had failed back into use."""
        await ask_to_void(self.console, self.game)
        self.game.commit(replace(self.game.session, without=Without.NOTHING))


async def ask_to_void(console: Console, game: SavedGame) -> None:
    """Voids a round that is under way, once the host has agreed."""
    if game.session.has_target:
        warning = _("Go ahead?"), _("It cancels this round")
        await confirm(console, Prompt.CONFIRM_UPKEEP, pages.header(game.session), *warning)
        game.void_live_round()
