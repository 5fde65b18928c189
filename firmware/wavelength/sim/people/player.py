"""Plays the game, and hosts it, by reading the prompt and using the buttons and the dial."""

import asyncio

from wavelength.app.modes import MODES
from wavelength.app.ui.prompts import Dialog, Phase, Prompt
from wavelength.display.layout import Window
from wavelength.drivers.buttons import Button
from wavelength.sim.box import SimulatedBox
from wavelength.sim.people.guests import Guests
from wavelength.sim.people.hands import HOLD_S, Hands
from wavelength.sim.people.maker import Maker
from wavelength.troubles import Trouble

LOOK_S, LONG_LOOK_S = 0.8, 3.0
SERVER_PATIENCE_S = 10.0
MAX_PAGES = 8  # that can stand between a player and what they want to do
DECK_NOTICES = (
    *(Prompt.DECK_LOST, Prompt.ALL_PUT_AWAY, Prompt.RESHUFFLED),
    *(Prompt.ROWS_LEFT_OUT, Prompt.CARDS_SKIPPED, Prompt.WORDS_IN_DOUBT, Prompt.PUT_AWAY),
)


class Player:
    """If the box has moved on by itself, as after a fault, an action leaves it at that."""

    def __init__(self, box: SimulatedBox) -> None:
        self.hands = Hands(box)
        self.maker = Maker(self.hands)
        self.guests = Guests(self.hands)
        self._world = box.world

    async def arrive(self) -> None:
        """After a boot: sets up a new box, resumes a game, and homes the dial."""
        await self.maker.follow_instructions()
        if self.hands.sees(Prompt.RESUME):
            await self.hands.pick("resume-the-game")
        if self.hands.sees(Prompt.WAKE_DIAL):
            await self.hands.sweep_dial()

    async def new_game(self, mode: str, *values: str) -> None:
        """The values are the opener, if the mode has one, and then those of its options."""
        hands, rules = self.hands, MODES[mode]
        rows = ["opener"] if rules.has_opener else []
        rows += (option.key for option in rules.options if option.is_in_step)
        await self.use_menu("new-game")
        for row, value in zip(("mode", *rows), (mode, *values), strict=False):
            await hands.pick(row)
            await hands.pick(value)
        await hands.press(Button.SPIN)
        await self._agree()

    async def spin(self) -> None:
        await self._read_notices()
        if self.hands.sees(Prompt.RESULT, Prompt.CARD):
            await self.hands.press(Button.SPIN)
        if self.hands.sees(*DECK_NOTICES):
            await self._read_notices()

    async def peek(self) -> None:
        """Looks at the target: for the first time, or again through the menu."""
        if self.hands.phase is Phase.GUESS:
            await self.use_menu("look-again")
        if self.hands.sees(Prompt.PEEK, Prompt.LOOK_AGAIN):
            await self.look()
        if self.hands.sees(Prompt.PEEK) and self.hands.page.was_too_short:
            await self.look(LONG_LOOK_S)

    async def look(self, seconds: float = LOOK_S) -> None:
        """Holds OK until the target has been in view for so long."""
        hands = self.hands
        await hands.push(Button.OK)
        await asyncio.sleep(HOLD_S)
        await hands.watch(lambda: self._can_see_target() or hands.box.is_at_rest, 20)
        await asyncio.sleep(seconds)
        await hands.release(Button.OK)

    def _can_see_target(self) -> bool:
        if self.hands.box.snapshot.draws_target:
            body = self.hands.page.body
            return isinstance(body, Window) and body.centre_deg is not None
        return self._world.truth.screen == 1

    async def ask_for_dial(self) -> None:
        """Has the next seat use the dial, if only phones are still to guess."""
        if self.hands.sees(Prompt.PHONE_GUESSES):
            await self.hands.press(Button.OK)
            await self.hands.press(Button.OK)

    async def turn_dial(self, angle_deg: float) -> None:
        if self.hands.box.snapshot.draws_needle:
            await self.ask_for_dial()
        await self.hands.turn_dial(angle_deg)

    async def unlock(self) -> None:
        """Takes back the last lock."""
        await self.use_menu("unlock-the-dial")
        if self.hands.sees(Prompt.WHOSE_GUESS):
            await self.hands.press(Button.OK)
            await self._agree()

    async def switch_phones(self, state: str) -> None:
        """Switches them on, and leaves their QR code on the display. Or switches them off."""
        hands = self.hands
        if state == "off" and not hands.box.phone_server.is_open:
            return
        await self.use_menu("phones")
        if state == "off":
            await hands.press(Button.LEFT)
            await self._agree()
        else:
            await hands.watch(lambda: hands.sees(Prompt.PHONES), SERVER_PATIENCE_S)

    async def put_code_away(self) -> None:
        if self.hands.sees(Prompt.PHONES, Prompt.PHONES_STARTING):
            await self.hands.wake()
            await self.hands.press(Button.OK)

    async def lock(self) -> None:
        await self.ask_for_dial()
        if self.hands.sees(Prompt.GUESS):
            await self.hands.press(Button.OK)
        if self.hands.sees(Prompt.UNMOVED):
            await self.hands.press(Button.SPIN)

    async def call(self, side: str) -> None:
        await self.hands.press(Button(side))

    async def reveal(self) -> None:
        await self.hands.hold_ok()

    async def diagnose(self) -> None:
        hands, needle_deg = self.hands, self.hands.box.truth.needle
        await self.use_menu("slip-diagnostic")
        await self.maker.follow_instructions()
        if hands.sees(Prompt.FIX_IT):
            await hands.pick("not-now")
        await hands.turn_dial(needle_deg)

    async def choose_language(self, code: str) -> None:
        """And goes back to what the box was waiting for."""
        hands, before = self.hands, self.hands.page.prompt
        await self.use_menu("language")
        await hands.pick(code)
        if before is Prompt.DRAGGING:
            await self.spin()
        elif before.phase is Phase.MENU and hands.phase is not Phase.MENU:
            await hands.press(Button.MENU)

    async def join(self) -> None:
        await self.use_menu("join")
        if self.hands.sees(Prompt.JOINED):
            await self.hands.press(Button.OK)

    async def leave(self, seat: float) -> None:
        await self.use_menu("leave")
        await self.hands.pick(f"{seat:g}")
        await self._agree()

    async def override(self) -> None:
        """Plays on, though the box asks for the slip diagnostic."""
        await self.hands.press(Button.RIGHT)
        await self._agree()

    async def play_on_drawn(self) -> None:
        if self.hands.sees(Prompt.NOT_CALIBRATED):
            await self.hands.pick("play-without-it")
        else:
            await self.hands.press(Button.LEFT)
        await self.maker.follow_instructions()

    async def acknowledge(self) -> None:
        """Answers whatever the box says of a fault, until the game goes on."""
        hands = self.hands
        for _ in range(MAX_PAGES):
            await self._read_notices()
            if hands.phase is not Phase.FAULT:
                return
            if hands.sees(Prompt.DRAGGING):
                await self.override()
            elif hands.sees(Prompt.DIAL_LOST):
                await hands.sweep_dial()
            else:
                await hands.press(Button.OK)
                if hands.sees(Prompt.FIX_IT):  # the first entry is the check for that trouble
                    await hands.press(Button.OK)
                if self.maker.can_answer(hands.page):
                    await self.maker.follow_instructions()

    async def clear_distrust(self) -> None:
        """Runs the checks that a mended sensor must pass, unless that would cost a round."""
        for trouble in self.hands.box.snapshot.distrusted:
            if not (self.hands.box.snapshot.has_target or self.hands.phase is Phase.MENU):
                await self.use_menu("upkeep")
                is_dir = trouble in (Trouble.WHEEL_DIR, Trouble.DIAL_DIR)
                await self.hands.pick("wiring-check" if is_dir else "check-alignment")
                await self.maker.follow_instructions()

    async def use_menu(self, entry: str) -> None:
        """Picks that entry of the menu, and agrees if the box asks."""
        hands = self.hands
        for _ in range(MAX_PAGES):  # MENU closes whatever else is open, and then opens the menu
            await self._read_notices()
            if hands.sees(Prompt.MENU) or (entry == "language" and entry in hands.page.entries):
                break
            await hands.press(Button.MENU)
        await hands.pick(entry)
        await self._agree()

    async def _agree(self) -> None:
        if self.hands.page.dialog is Dialog.CONFIRM:
            await self.hands.hold_ok()

    async def _read_notices(self) -> None:
        for _ in range(MAX_PAGES):
            if self.hands.page.dialog is Dialog.NOTICE:
                await self.hands.press(Button.OK)
