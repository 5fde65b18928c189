"""Choosing the language on the box."""

from msgspec import Struct

from wavelength.app.state.saved import Preferences
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.ui.console import Console
from wavelength.app.ui.dialogs import choose
from wavelength.app.ui.prompts import Prompt
from wavelength.cards.builtin import in_language
from wavelength.language import CODES, ENGLISH, _, current_language, own_name, use_language
from wavelength.storage import Record


def language_label() -> str:
    """The list's title, with the English word too, for whoever cannot read the box as it is."""
    return _("Language") + ("" if current_language() == ENGLISH else " / Language")


class LanguageMenu(Struct):
    """The list of languages."""

    console: Console
    game: SavedGame
    preferences: Record[Preferences]

    async def choose(self) -> None:
        """Changes the language. A built-in card follows, unless the Psychic has looked."""
        names = {code: own_name(code) for code in CODES}
        title = language_label()
        code = await choose(self.console, Prompt.LANGUAGE, title, names, lit=current_language())
        use_language(code)
        self.preferences.amend(language=code)
        session = self.game.session
        if session.can_swap_card:  # its counterpart may mean something else
            card = tuple(in_language(side, code) for side in session.round.card)
            self.game.commit(session.at(session.stage, card=card))
