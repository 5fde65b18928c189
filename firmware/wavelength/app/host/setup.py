"""Before and after a game: the idle page, resuming, the choices, and the rematch."""

from contextlib import suppress
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.equipment import Equipment
from wavelength.app.host.decks import DeckMenu, name_of
from wavelength.app.maintenance.upkeep import Upkeep
from wavelength.app.modes import MODES
from wavelength.app.pages.common import NAME, header, losses_of
from wavelength.app.pages.scores import finish
from wavelength.app.state.choices import Choices
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.ui.console import Console, MenuPressed
from wavelength.app.ui.dialogs import choose, confirm
from wavelength.app.ui.prompts import Page, Prompt
from wavelength.display.layout import Message
from wavelength.drivers.buttons import Button
from wavelength.game.scoring import Side
from wavelength.game.stage import Stage
from wavelength.language import N_, _

CLUES = {"any-length": N_("Any length"), "one-word": N_("One word")}


class Setup(Struct):
    """Starts games."""

    console: Console
    game: SavedGame
    decks: DeckMenu
    equipment: Equipment
    random: Random
    upkeep: Upkeep

    async def wait_for_a_game(self) -> None:
        """Shows the idle page, or a finished game's, until someone starts a game."""
        session = self.game.session
        is_over = session.stage is Stage.OVER
        page = finish(session) if is_over else _idle(session.choices)
        button = await self.console.ask(page, Button.SPIN, Button.OK)
        with suppress(MenuPressed):
            if button is Button.OK:
                await self.new_game()
            elif is_over:
                self._start(await self._ask_for_rematch(session.choices))
            else:
                self._start(session.choices)

    async def _ask_for_rematch(self, choices: Choices) -> Choices:
        """Asks first, so that a habitual SPIN does not wipe the result."""
        mode = MODES[choices.mode]
        if mode.has_opener:
            return await self._choose_opener(choices, _("◀▶ choose   SPIN: start"))
        body = Message(_("Play again?"), (_(mode.name),))
        page = Page(Prompt.REMATCH, header(self.game.session), body, _("SPIN: start   MENU: back"))
        await self.console.ask(page, Button.SPIN, Button.OK)
        return choices

    async def offer_to_resume(self) -> None:
        labels = {"resume-the-game": _("Resume the game"), "new-game": _("New game")}
        top, footer = header(self.game.session), _("◀▶ then OK")
        with suppress(MenuPressed):
            answer = await choose(
                self.console, Prompt.RESUME, top, labels, footer=footer, on_spin="resume"
            )
            if answer == "new-game":
                await self.new_game()

    async def new_game(self) -> None:
        """Lets the host set up a game and start it. Backing out changes nothing."""
        choices = self.decks.without_deleted(self.game.session.choices)
        row = ""
        while row != "start":
            row = await choose(
                self.console,
                Prompt.NEW_GAME,
                _("New game"),
                _rows(choices, self.upkeep.jobs.can_diagnose),
                lit=row,
                footer=_("◀▶ then OK   SPIN: start"),
                on_spin="start",
            )
            if row != "start":  # at the start, the dealer tells of a deck that has just gone
                choices = self.decks.without_deleted(choices)
            with suppress(MenuPressed):
                choices = await self._change(row, choices)
        session = self.game.session
        if losses := losses_of(session):
            warning = _("Start a new game?"), *losses
            await confirm(self.console, Prompt.CONFIRM_NEW_GAME, header(session), *warning)
        self._start(choices)

    async def _change(self, row: str, choices: Choices) -> Choices:
        match row:
            case "mode":
                names = {key: mode.name for key, mode in MODES.items()}
                mode = await self._pick(Prompt.MODE, _("Mode"), names, choices.mode)
                return replace(choices, mode=mode)
            case "opener":
                return await self._choose_opener(choices)
            case "cards":
                return await self.decks.choose(choices)
            case "clues":
                clues = await self._pick(Prompt.CLUES, _("Clues"), CLUES, _clues(choices))
                return replace(choices, one_word=clues == "one-word")
            case "test-the-box-first":
                await self.upkeep.diagnose()
        for option in MODES[choices.mode].options:
            if row == option.key:
                labels = {value: _(label) for value, label in option.labels.items()}
                title, lit = _(option.title), option.value(choices.options)
                value = await choose(self.console, Prompt.OPTION, title, labels, lit=lit, part=row)
                return replace(choices, options=choices.options | {row: value})
        return choices

    async def _choose_opener(self, choices: Choices, footer: str = "") -> Choices:
        labels, lit = {key: _opener(key) for key in ("at-random", *Side)}, choices.opener
        opener = await choose(
            self.console,
            Prompt.OPENER,
            _("Who goes first?"),
            labels,
            lit=lit,
            footer=footer,
            on_spin="",
        )
        return replace(choices, opener=None if opener == "at-random" else Side(opener))

    async def _pick(
        self, prompt: Prompt, title: str, names: dict[str, str], lit: str | None
    ) -> str:
        labels = {key: _(name) for key, name in names.items()}
        return await choose(self.console, prompt, title, labels, lit=lit)

    def _start(self, choices: Choices) -> None:
        opener = choices.opener or self.random.choice(list(Side))
        self.decks.dealer.start_game()
        without = self.equipment.for_next_game()
        self.game.commit(replace(self.game.session.started(choices, opener), without=without))


def _idle(choices: Choices) -> Page:
    mode = MODES[choices.mode]
    body = Message(_("Press SPIN"), (_(mode.name), _(mode.goal)))
    return Page(Prompt.IDLE, NAME, body, _("OK: change   MENU: help"))


def _opener(key: str) -> str:
    return _("At random") if key == "at-random" else MODES["teams"].team_name(key)


def _clues(choices: Choices) -> str:
    return "one-word" if choices.one_word else "any-length"


def _rows(choices: Choices, can_diagnose: bool) -> dict[str, str]:
    mode = MODES[choices.mode]
    rows = {
        "start": _("Start"),
        "test-the-box-first": _("Test the box first"),
        "mode": _("Mode: {}").format(_(mode.name)),
        "opener": _("First: {}").format(_opener(choices.opener or "at-random")),
        **{o.key: f"{_(o.title)}: {_(o.labels[o.value(choices.options)])}" for o in mode.options},
        "cards": _("Cards: {}").format(name_of(choices)),
        "clues": _("Clues: {}").format(_(CLUES[_clues(choices)])),
    }
    is_offered = {"opener": mode.has_opener, "test-the-box-first": can_diagnose}
    return {row: label for row, label in rows.items() if is_offered.get(row, True)}
