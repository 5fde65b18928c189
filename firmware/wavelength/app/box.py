"""Puts the firmware together on a board, and runs it."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from wavelength.app.dealer import Dealer
from wavelength.app.equipment import Equipment
from wavelength.app.events import Event, Events, Scored
from wavelength.app.guest_cards import GuestCards
from wavelength.app.host.decks import DeckMenu
from wavelength.app.host.menu import Menu
from wavelength.app.host.setup import Setup
from wavelength.app.languages import LanguageMenu
from wavelength.app.looking import Looking
from wavelength.app.maintenance.first_start import FirstStart
from wavelength.app.maintenance.jobs import Maintenance
from wavelength.app.maintenance.upkeep import Upkeep
from wavelength.app.monitor import Monitor
from wavelength.app.needles.homing import GiveUpDial, home_dial
from wavelength.app.pages import common as pages
from wavelength.app.phone_switch import PhoneSwitch
from wavelength.app.playing_on import PlayingOn
from wavelength.app.recovery import Recovery
from wavelength.app.round import RoundFlow
from wavelength.app.secrecy import Secrecy
from wavelength.app.sensor_watch import SensorWatch
from wavelength.app.shutting_down import ShuttingDown
from wavelength.app.snapshot import Snapshot
from wavelength.app.sounds import TUNES, cue_for
from wavelength.app.state.saved import SavedState
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.state.session import Without
from wavelength.app.targets.keeper import TargetInDoubt
from wavelength.app.ui.console import BrokenOff, Console, MenuPressed
from wavelength.app.ui.dialogs import Action
from wavelength.app.ui.keys import Keys
from wavelength.app.ui.prompts import Page
from wavelength.app.ui.viewer import DIM_CONTRAST, Viewer
from wavelength.drivers.board import Board, PhoneLine
from wavelength.drivers.buttons import Buttons
from wavelength.drivers.buzzer import Buzzer
from wavelength.drivers.clock import now
from wavelength.drivers.oled import Oled
from wavelength.game.secrecy import Mishap
from wavelength.game.stage import Stage
from wavelength.language import use_language
from wavelength.mechanism.assembly import Mechanism
from wavelength.settings import Settings
from wavelength.settings.header import buzzer_pin
from wavelength.storage.saver import Saver
from wavelength.troubles import Fault

if TYPE_CHECKING:
    from wavelength.app.phones.service import Phones

T = TypeVar("T")
ROUNDS_WITH_HINTS = 2  # in each mode since the boot, for a table that is new to it


class Box:
    """The firmware. Build it inside a running loop, then `await box.run(Box.play)`."""

    def __init__(
        self,
        board: Board,
        settings: Settings,
        on_page: Callable[[Page], None] = lambda page: None,
        oled: Oled | None = None,
        settings_file: Path | None = None,
    ) -> None:
        """`on_page` lets an onlooker see each page. `oled` is one that has been started already."""
        self._board = board
        self._settings_file = settings_file  # for a report

        # What is stored
        self._saved = saved = SavedState(board.storage, settings)
        self.saver = Saver(saved.records.values(), board.in_background)
        self._game = game = SavedGame(saved.game, self.saver)
        preferences = saved.preferences
        use_language(preferences.value.language or settings.display.language)

        # The parts
        oled = oled or Oled(board, settings)
        self.viewer = Viewer(oled, settings.display, pages.splash(), on_page)
        self.mechanism = mechanism = Mechanism(board, settings, saved.calibration)
        if mechanism.calibration.panel_overruled:
            oled.use_controller(mechanism.calibration.panel)
        keys = Keys(Buttons(board, settings.pins, now()))
        self._system = board.system
        self._boot_troubles = board.boot_troubles
        self._console = console = Console(keys, self.viewer, self._each_frame, self._tend_screen)
        self._buzzer = Buzzer(board.pins, buzzer_pin(settings))
        self._equipment = equipment = Equipment(mechanism, game, console, board.random)
        self._sensor_watch = SensorWatch(equipment, saved.dial_rest, keys)
        self._monitor = monitor = Monitor(keys, mechanism.screen.switches, self.saver, board.system)

        # A round
        self.events = events = Events()
        events.subscribe(self._sound)
        events.subscribe(self._count_round)
        self._rounds_since_boot: Counter[type] = Counter()  # by mode
        self._secrecy = secrecy = Secrecy(game, equipment)
        self._guest_cards = GuestCards(
            saved.guestbook, board.deck_folders, board.random, monitor.busy
        )
        dealer = Dealer(
            board.deck_folders,
            saved.used_cards,
            preferences,
            board.random,
            monitor.busy,
            self._guest_cards,
        )
        looking = Looking(console, game, secrecy, equipment, dealer, events)
        self._round = RoundFlow(
            console, game, preferences, secrecy, equipment, dealer, looking, events
        )

        # Everything around it
        self.maintenance = Maintenance(
            console, game, saved.diagnoses, mechanism, monitor, self._buzzer
        )
        self._upkeep = upkeep = Upkeep(console, mechanism, self.maintenance)
        languages = LanguageMenu(console, game, preferences)
        decks = DeckMenu(console, game, dealer)
        self._playing_on = playing_on = PlayingOn(console, game, secrecy, mechanism)
        self._shutting_down = ShuttingDown(console, game, self.saver, secrecy, board.system)
        shut_down = self._shutting_down.ask
        self._first_start = FirstStart(
            console, game, equipment, upkeep, playing_on, languages, shut_down
        )
        self._recovery = Recovery(console, game, secrecy, mechanism, upkeep, playing_on)
        self._setup = Setup(console, game, decks, equipment, board.random, upkeep)
        self.phones = PhoneSwitch(
            console, game, saved.guestbook, self._guest_cards, board.open_phones, self._make_phones
        )
        self._menu = Menu(
            console,
            game,
            preferences,
            upkeep,
            languages,
            playing_on,
            decks,
            self._setup.new_game,
            looking.look_again,
            shut_down,
            self.phones.open_menu,
        )

    def _make_phones(self, line: PhoneLine) -> "Phones":
        from wavelength.app.phones.desk import Desk
        from wavelength.app.phones.hosting import Hosting
        from wavelength.app.phones.service import Phones

        console, saved = self._console, self._saved
        desk = Desk(saved.guestbook, self._game)
        self._guest_cards.gone_home = lambda: desk.gone_home
        hosting = Hosting(
            console,
            self._upkeep,
            self._monitor,
            saved.calibration,
            self._board.storage,
            self._settings_file,
        )
        return Phones(line, console, self._game, self._equipment, self.events, desk, hosting)

    @property
    def is_at_rest(self) -> bool:
        """Whether it waits for a person, and not for the SD card."""
        is_saving = self.saver.is_writing and not self.saver.failures
        return self._console.is_waiting and not is_saving

    @property
    def snapshot(self) -> Snapshot:
        """The state of the box now, for onlookers."""
        session = self._game.session
        return Snapshot(
            page=self.viewer.page,
            text=self.viewer.text,
            picture=self.viewer.picture,
            dozing=self.viewer.is_dark,
            game=session.game,
            guesser=session.guesser,
            awaited=tuple(session.guessers_to_come) if session.stage is Stage.GUESS else (),
            can_unlock=session.can_unlock,
            draws_target=self._equipment.draws_target,
            draws_needle=self._equipment.draws_needle,
            diagnosis=self.maintenance.last_diagnosis,
            has_target=session.has_target,
            locked_deg=session.round.last_lock_deg if session.stage.is_locked else None,
            last_round=session.history.rounds[-1] if session.history.rounds else None,
            distrusted=tuple(self.mechanism.distrusted),
            has_display=self.viewer.oled.is_connected,
            card=session.round.spectrum,
        )

    async def run(self, job: Callable[["Box"], Awaitable[T]]) -> T:
        """Runs a job beside the watchers. However it ends, the motors are off and all is saved."""
        watchers = [
            asyncio.create_task(watcher.run())
            for watcher in (self._monitor, self._sensor_watch, self.phones)
        ]
        work = asyncio.ensure_future(job(self))
        tasks = *watchers, work
        try:
            self._system.ready()
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for watcher in watchers:
                if watcher.done():
                    watcher.result()
            return work.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            self.mechanism.release()
            self._buzzer.stop()
            await self.saver.save_all()
            # A dark display would invite pulling the plug before the Pi has halted.
            self.viewer.oled.set_contrast(DIM_CONTRAST if self._shutting_down.has_begun else 0)

    async def play(self) -> None:
        """Enters the saved stage again and again, and answers whatever breaks it off."""
        step: Action = self._start_up
        while True:
            try:
                await step()
                step = self._enter_saved_stage
            except MenuPressed:
                step = self._menu.open
            except BrokenOff as broken_off:
                step = broken_off.next_step or self._enter_saved_stage
            except Fault as fault:
                step = partial(self._answer, fault)
            except GiveUpDial:
                step = partial(self._playing_on.without, Without.WHEEL_AND_DIAL)
            except TargetInDoubt as doubt:
                self._game.commit(replace(self._game.session, round=doubt.round))
                self._secrecy.judge(doubt.mishap)
                step = self._enter_saved_stage

    async def _start_up(self) -> None:
        await self._secrecy.review_after_boot()
        self.saver.start()  # it makes any file that is missing or damaged
        self.phones.resume()
        if self.mechanism.calibration.screen:  # a new build's servo may not be meshed yet
            await self._secrecy.try_to_hide()
        for trouble, detail in self._boot_troubles:
            await self._recovery.tell_boot_trouble(trouble, detail)
        for what, record in self._saved.records.items():
            if record.damage:
                await self._recovery.tell_damage(what, record.damage)
        await self._first_start.set_up()
        if self._game.session.game is not None:
            await self._setup.offer_to_resume()
        if not self._equipment.draws_needle:
            header = pages.header(self._game.session)
            await home_dial(self._console, self.mechanism.dial, header, may_give_up=True)

    async def _enter_saved_stage(self) -> None:
        self._secrecy.judge(Mishap.BROKEN_OFF)
        self._secrecy.watch()
        await self._game.forget_finished_target()
        await self._first_start.set_up()
        if self._game.session.notice:
            await self._recovery.tell_why_target_is_spoilt()
        elif self._game.session.stage in (Stage.IDLE, Stage.OVER):
            await self._setup.wait_for_a_game()
        elif self.phones.are_awaited:
            await self.phones.wait_for_guesses()
        else:
            await self._round.play_stage()

    async def _answer(self, fault: Fault) -> None:
        self.mechanism.release()
        self.mechanism.distrust(fault.trouble)
        fault = self._secrecy.judge_fault(fault)
        await self._game.forget_finished_target()
        if self._game.stale_target_deg is not None:
            await self._secrecy.try_to_hide()  # which marks that target as stale
        try:
            await self._recovery.answer(fault)
        except MenuPressed:
            await self._menu.open(fault)

    def _sound(self, event: Event) -> None:
        if self._saved.preferences.value.sound:
            self._buzzer.play(TUNES[cue_for(event)])

    def _count_round(self, event: Event) -> None:
        if isinstance(event, Scored):
            self._rounds_since_boot[type(event.after)] += 1

    async def _tend_screen(self) -> None:
        """Answers a hand that has moved the screen, also in a game that does not use it."""
        screen = self.mechanism.screen
        if not await screen.has_strayed():
            return
        self._secrecy.watch()  # a glimpse is judged before the screen shuts on the evidence
        if self._game.stale_target_deg is None or self._equipment.draws_target:
            await screen.stop_straining()
        else:  # it may shut only once the wheel is parked
            screen.lose_track()
            await self._secrecy.try_to_hide()

    def _each_frame(self) -> None:
        self.viewer.warn(self._monitor.warnings())
        rounds = self._rounds_since_boot[type(self._game.session.game)]
        self.viewer.keeps_hints = rounds < ROUNDS_WITH_HINTS
        self.viewer.may_sleep = not self._game.session.has_target
        self._secrecy.watch()
