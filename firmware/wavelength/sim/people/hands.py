"""Pressing, turning, reading and waiting."""

import asyncio
from collections.abc import Callable
from itertools import chain
from math import sqrt

from wavelength.app.ui.prompts import Page, Phase, Prompt
from wavelength.display.layout import Options
from wavelength.drivers.buttons import Button
from wavelength.sim.arguments import BadStep
from wavelength.sim.box import SimulatedBox

TAP_S, HOLD_S = 0.1, 0.8
GLANCE_S = 0.05
NOTICE_S = 0.15  # for the box to notice something and answer it
# Between two presses of one button, so that the second is not taken for a double tap.
PAUSE_S, LIST_PAUSE_S = 0.45, 0.15
AT_THE_STOP_S = 0.7
PATIENCE_S = 180.0
NEAR_ENOUGH_DEG, FAR_DEG, MAX_NUDGES = 0.75, 10.0, 60
MENU_GROUPS = "scores", "cards", "game", "settings"
MAX_LIST_PRESSES = 250  # doubled presses can step over an entry for many laps


class Hang(RuntimeError):
    """The box never came to rest."""


class Hands:
    """A person's hands, and the glances that guide them."""

    def __init__(self, box: SimulatedBox) -> None:
        self.box = box
        self.world = box.world

    @property
    def page(self) -> Page:
        return self.box.page

    @property
    def phase(self) -> Phase:
        return self.page.prompt.phase

    def sees(self, *prompts: Prompt) -> bool:
        """Whether the page is one of these."""
        return self.page.prompt in prompts

    def panel_shows_page(self) -> bool:
        sent = self.box.snapshot.picture
        return sent is not None and self.box.panel.picture().tobytes() == sent.tobytes()

    def check_panel(self) -> None:
        """A prompt is worth nothing unless a sound panel really shows its page."""
        box = self.box
        is_sound = self.world.defects.is_healthy and box.panel.is_lit and box.panel.is_upright
        if is_sound and box.is_at_rest and not self.panel_shows_page():
            raise BadStep(f"The panel does not show the page `{box.page.prompt}`.")

    async def watch(self, is_done: Callable[[], bool], patience_s: float) -> bool:
        """Waits until something is so, or patience runs out. Returns whether it is."""
        deadline = self.world.clock.now() + patience_s
        while not is_done() and self.world.clock.now() < deadline:
            await asyncio.sleep(GLANCE_S)
        return is_done()

    async def wait_for_rest(self, at_least_s: float = NOTICE_S) -> None:
        """Waits until the box waits for people. Raises Hang."""
        await asyncio.sleep(at_least_s)
        if not await self.watch(lambda: self.has_stopped or self.box.is_at_rest, PATIENCE_S):
            raise Hang(" | ".join(self.box.snapshot.text))

    @property
    def has_stopped(self) -> bool:
        """Whether the firmware's job is over. If it crashed, this raises what it raised."""
        task = self.box.task
        if task is None or not task.done() or task.cancelled():
            return False
        task.result()
        return True

    async def push(self, button: Button, pause_s: float = PAUSE_S) -> None:
        contact = self.world.contacts[button]
        await asyncio.sleep(max(contact.quiet_at + pause_s - self.world.clock.now(), 0))
        contact.push()

    async def release(self, button: Button) -> None:
        contact = self.world.contacts[button]
        contact.release()
        await self.wait_for_rest(max(contact.quiet_at - self.world.clock.now(), 0) + 2 * GLANCE_S)

    async def press(self, button: Button, seconds: float = TAP_S, pause_s: float = PAUSE_S) -> None:
        await self.push(button, pause_s)
        await asyncio.sleep(seconds)
        await self.release(button)

    async def hold_ok(self) -> None:
        await self.press(Button.OK, HOLD_S)

    async def wake(self) -> None:
        """Presses a button if the display is dark."""
        if self.box.snapshot.dozing:
            await self.press(Button.MENU)

    async def turn_dial(self, angle_deg: float) -> None:
        if self.box.snapshot.draws_needle:
            await self._move_drawn_needle(max(0, min(angle_deg, self.world.window_deg)))
            return
        await self.move_needle(max(0, min(angle_deg, self.world.window_deg)))
        await self.wait_for_rest(2 * NOTICE_S)

    async def move_needle(self, angle_deg: float) -> None:
        """Turns the real needle at this person's speed, at most as far as an end stop."""
        seconds = self.world.build.move_s
        self.world.needle.turn_to(angle_deg, seconds)
        await asyncio.sleep(seconds)

    async def _move_drawn_needle(self, goal_deg: float) -> None:
        """With the knob, or else the arrows, watching the display. Only a guess lets it move."""
        has_knob = not self.world.build.settings.dial.descriptor.has_needle
        for _ in range(MAX_NUDGES):
            to_go = goal_deg - self.box.eyes.needle_deg
            if abs(to_go) <= NEAR_ENOUGH_DEG or not self.sees(Prompt.GUESS, Prompt.UNMOVED):
                break
            way, is_far = (1 if to_go > 0 else -1), abs(to_go) > FAR_DEG
            if has_knob:
                await self.turn_knob(way * (1 + int(abs(to_go) / FAR_DEG)), is_fast=is_far)
            else:
                arrow = Button.RIGHT if way > 0 else Button.LEFT
                await self.press(
                    arrow, 0.3 + sqrt(abs(to_go) / 40) if is_far else TAP_S, LIST_PAUSE_S
                )
        await self.wait_for_rest()

    async def turn_knob(self, clicks: int, *, is_fast: bool = False) -> None:
        await asyncio.sleep(self.world.knob.turn(clicks, 30 if is_fast else 10) + 0.08)

    async def sweep_dial(self) -> None:
        """To both end stops, and back to where it was."""
        start_deg = self.world.needle.angle_deg
        for stop_deg in self.world.needle.stops_deg:
            await self.move_needle(stop_deg)
            await asyncio.sleep(AT_THE_STOP_S)
        await self.turn_dial(start_deg)

    async def pick(self, entry: str) -> None:
        """Picks the entry of the open list that has this id."""
        await self._look_in_groups(lambda: entry in self.page.entries)
        for _ in range(MAX_LIST_PRESSES):
            ids, options = self.page.entries, self.page.body
            if entry not in ids or not isinstance(options, Options):
                break
            if ids[options.chosen] == entry:
                await self.press(Button.OK)
                return
            await self.press(Button.RIGHT, pause_s=LIST_PAUSE_S)
        raise BadStep(f"The display offers no {entry!r}.")

    async def choose(self, words: str) -> None:
        """Picks the entry whose label, as shown, or whose id starts with these words."""
        await self._look_in_groups(lambda: self._entry_called(words) is not None)
        await self.pick(self._entry_called(words) or words)

    def _entry_called(self, words: str) -> str | None:
        ids, options, start = self.page.entries, self.page.body, words.casefold()
        labels = dict(zip(ids, options.labels, strict=True)) if isinstance(options, Options) else {}
        by_label = (key for key in ids if labels[key].casefold().lstrip("■♥☐☑ ").startswith(start))
        by_id = (key for key in ids if key.casefold().startswith(start.replace(" ", "-")))
        return next(chain(by_label, by_id), None)

    async def _look_in_groups(self, is_found: Callable[[], bool]) -> None:
        """In the menu, opens one group after another until what is wanted shows."""
        if not self.sees(Prompt.MENU) or is_found():
            return
        for group in (key for key in self.page.entries if key in MENU_GROUPS):
            await self.pick(group)
            if is_found() or not self.sees(Prompt.MENU_GROUP):
                return
            await self.press(Button.MENU)
