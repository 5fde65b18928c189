"""The steps of a scenario: their arguments, the phases that they start from, and who does what."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from wavelength.app.host.decks import KINDS, OWN
from wavelength.app.modes import MODES
from wavelength.app.modes.mode import Game
from wavelength.app.snapshot import Snapshot
from wavelength.app.ui.prompts import Dialog, Phase, Prompt
from wavelength.drivers.buttons import Button
from wavelength.game.party import MOST, PartyGame
from wavelength.language import CODES
from wavelength.phones.messages import MAX_NAME_CHARACTERS
from wavelength.sim import faults
from wavelength.sim.arguments import Argument, BadStep, Number, Word, parse
from wavelength.sim.people.hands import TAP_S
from wavelength.sim.people.player import Player

SIDE = Word(("left", "right"))
MAX_WAIT_S, MAX_PRESS_S = 86_400, 120
ROUND = Phase.PEEK, Phase.GUESS, Phase.CALL, Phase.REVEAL
BETWEEN_ROUNDS = Phase.SPIN, Phase.RESULT
SEAT = Number("SEAT", 1, MOST, is_whole=True)
PHONE_SEAT = Word((*map(str, range(1, MOST + 1)), *SIDE.choices, "team"))
SCORED = Phase.RESULT, Phase.OVER


class Step(Struct, frozen=True):
    """What the player does for a step, with its arguments and its phases."""

    act: Callable[..., Awaitable[None]]
    arguments: tuple[Argument, ...] = ()
    phases: Collection[Phase] = tuple(Phase)
    leads_to: Collection[Phase] = tuple(Phase)
    wakes: bool = True  # whether the player first wakes the display


class Steps:
    """Carries out the lines of a scenario."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._hands = hands = player.hands
        self._box = hands.box
        seconds = Number("SECONDS", 0, MAX_PRESS_S, default=TAP_S)

        def menu(entry: str) -> Callable[[], Awaitable[None]]:
            return partial(player.use_menu, entry)

        self._fixed = {
            **{
                f"new {key}": Step(
                    partial(player.new_game, key),
                    (SIDE,) * mode.has_opener
                    + tuple(Word(tuple(o.labels)) for o in mode.options if o.is_in_step),
                    leads_to=[Phase.SPIN],
                )
                for key, mode in MODES.items()
            },
            "spin": Step(player.spin, (), [Phase.SPIN, Phase.RESULT], [Phase.PEEK]),
            "peek": Step(player.peek, (), [Phase.PEEK, Phase.GUESS], [Phase.GUESS]),
            "dial": Step(player.turn_dial, (Number("DEGREES", -360, 360),), wakes=False),
            "lock": Step(player.lock, (), [Phase.GUESS]),
            "unlock": Step(
                player.unlock, (), [Phase.GUESS, Phase.CALL, Phase.REVEAL], [Phase.GUESS]
            ),
            "call": Step(player.call, (SIDE,), [Phase.CALL, Phase.REVEAL], [Phase.REVEAL]),
            "reveal": Step(player.reveal, (), [Phase.REVEAL], SCORED),
            "void": Step(menu("void-the-round"), (), ROUND, [Phase.SPIN]),
            "undo": Step(menu("undo-last-round"), (), [Phase.SPIN, *SCORED], [Phase.SPIN]),
            "join": Step(player.join, (), BETWEEN_ROUNDS, BETWEEN_ROUNDS),
            "leave": Step(player.leave, (SEAT,), [*BETWEEN_ROUNDS, *ROUND]),
            "override": Step(player.override, (), [Phase.FAULT], [Phase.SPIN]),
            "drawn": Step(player.play_on_drawn, (), [Phase.FAULT, Phase.MENU]),
            "diagnose": Step(player.diagnose),
            "language": Step(player.choose_language, (Word(CODES),)),
            "phones": Step(player.switch_phones, (Word(("on", "off")),)),
            "power-cut": Step(self._cut_power, wakes=False),
            "repair": Step(self._repair),
            "press": Step(self._press, (Word(tuple(Button)), seconds), wakes=False),
            "wait": Step(hands.wait_for_rest, (Number("SECONDS", 0, MAX_WAIT_S),), wakes=False),
        }

    async def carry_out(self, line: str) -> None:
        """Raises BadStep, having pressed nothing, if the line is wrong or out of phase."""
        verb, *words = line.split()
        verb = Word(self._verbs).parse(verb)
        rest = line.split(maxsplit=1)[1] if words else ""
        if verb in ("fault", "screenshot", "choose", "new", "deck", "phone") and not words:
            raise BadStep(f"`{verb}` needs a word after it. See the list of scenario steps.")
        match verb:
            case "fault":
                faults.inject(self._box, *words)
            case "screenshot":
                self._screenshot(Path(rest))
            case "choose":
                await self._perform(
                    verb, Step(partial(self._hands.choose, rest), phases=(Phase.MENU,)), []
                )
            case "deck":
                await self._perform(verb, Step(partial(self._play_from, rest)), [])
            case "phone":
                await self._use_phone(*words)
            case "new":
                name = f"new {Word(tuple(MODES)).parse(words[0])}"
                await self._perform(name, self._fixed[name], words[1:])
            case _:
                await self._perform(verb, self._fixed[verb], words)

    @property
    def _verbs(self) -> tuple[str, ...]:
        names = (*self._fixed, "fault", "screenshot", "choose", "deck", "phone")
        return tuple(dict.fromkeys(name.split()[0] for name in names))

    async def _perform(self, name: str, step: Step, words: list[str]) -> None:
        values, hands = parse(name, step.arguments, words), self._hands
        if name not in ("press", "wait", "power-cut"):
            await self._player.put_code_away()
        if reason := self._obstacle(name, step, values):
            raise BadStep(reason)
        boot, before = self._box.task, self._box.snapshot
        try:
            if step.wakes:
                await hands.wait_for_rest()  # the box may have a fault to answer first
                await hands.wake()
            if hands.phase in step.phases:
                await step.act(*values)
            self._check_outcome(name, step, before)
        except BadStep:
            if self._box.task is boot:
                raise
        while self._box.task is not boot:  # the power was cut, perhaps again while resuming
            boot = self._box.task
            with contextlib.suppress(BadStep):
                await self._player.arrive()

    def _check_outcome(self, name: str, step: Step, before: Snapshot) -> None:
        """A step that did not do its job is refused, unless the box says why not."""
        hands = self._hands
        is_excused = hands.page.trouble or hands.phase is Phase.FAULT
        is_done = hands.phase in step.leads_to
        if name == "lock":
            is_done = self._box.snapshot.awaited != before.awaited
        if not is_done and not is_excused:
            raise BadStep(f"`{name}` did not work: the box shows `{hands.page.prompt}`.")
        hands.check_panel()

    def _obstacle(self, name: str, step: Step, values: list[float | str]) -> str:
        snapshot = self._box.snapshot
        if self._box.harness is None and name != "power-cut":
            return "The box has been shut down. `power-cut` starts it again."
        if snapshot.phase not in step.phases:
            wanted = " or ".join(step.phases)
            return f"`{name}` needs phase {wanted}, but the box is in {snapshot.phase}."
        if name == "call" and not (snapshot.game and snapshot.game.has_call):
            return "This mode has no call. Go on with `reveal`."
        if name == "unlock" and not snapshot.can_unlock:
            return "There is no lock to take back. After a call, it stands."
        if name == "drawn" and not (
            snapshot.page.offers_drawn or self._hands.sees(Prompt.NOT_CALIBRATED)
        ):
            return "The box is not offering drawn targets. They are for a part that has failed."
        if name == "phones" and not find_spec("zxingcpp"):
            return "Reading the QR code needs zxing-cpp. Install wavelength-box[twin]."
        if name.startswith("phone ") and not self._box.phone_server.is_open:
            return "Phones are off. Start with `phones on`."
        if name == "deck" and not snapshot.game:
            return "There is no game to change the deck of. Start one with `new`."
        if name in ("join", "leave"):
            return _obstacle_in_party(snapshot.game, *values)
        if name == "undo" and not snapshot.last_round:
            return "No round has been scored in this game, so there is none to undo."
        if name == "override" and not self._hands.sees(Prompt.DRAGGING):
            return "The box is not asking for the slip diagnostic. Try `repair`."
        return ""

    async def _use_phone(self, seat: str, action: str = "", *words: str) -> None:
        guests = self._player.guests
        seat = PHONE_SEAT.parse(seat)
        if action.lower() == "guess":
            degrees = (Number("DEGREES", 0, 180),)
            step = Step(partial(guests.guess, seat), degrees, [Phase.GUESS], wakes=False)
            await self._perform("phone SEAT guess", step, list(words))
        elif action.lower() == "join":
            name = " ".join(words)
            if len(name) > MAX_NAME_CHARACTERS:
                raise BadStep(f"A name has at most {MAX_NAME_CHARACTERS} characters.")
            step = Step(partial(guests.join, seat, name), wakes=False)
            await self._perform("phone SEAT join", step, [])
        else:
            raise BadStep("Write it as: phone SEAT join [NAME], or phone SEAT guess DEGREES")

    async def _play_from(self, name: str) -> None:
        """Changes the cards in the menu, and goes back to what the box was waiting for."""
        hands = self._hands
        before = hands.page.prompt
        await self._player.use_menu("change-cards")
        entry = name if name in KINDS else name + OWN
        problem = ""
        if entry in hands.page.entries:
            await hands.pick(entry)
        else:
            problem = f"The box has no deck called {name!r}. See `wavelength deck list`."
            await hands.press(Button.MENU)
        if hands.sees(Prompt.DECK_REFUSED):
            problem = f"The box refused that deck: {' | '.join(self._box.snapshot.text)}"
        while hands.page.dialog is Dialog.NOTICE and hands.phase is not before.phase:
            await hands.press(Button.OK)
        if before is Prompt.DRAGGING and hands.phase is not Phase.FAULT:
            await self._player.spin()
        elif before.phase is Phase.MENU and hands.phase is not Phase.MENU:
            await hands.press(Button.MENU)
        if problem:
            raise BadStep(problem)

    async def _press(self, button: str, seconds: float) -> None:
        await self._hands.press(Button(button), seconds)

    async def _cut_power(self) -> None:
        self._box.cut_power()
        await self._hands.wait_for_rest()

    async def _repair(self) -> None:
        faults.repair(self._box)
        await asyncio.sleep(1.1)  # the box looks for a lost display once a second
        await self._hands.wait_for_rest()
        await self._hands.wake()
        await self._player.acknowledge()
        await self._player.clear_distrust()

    def _screenshot(self, path: Path) -> None:
        try:
            self._box.panel.picture().save(path, format=None if path.suffix else "PNG")
        except (OSError, ValueError, KeyError) as error:
            raise BadStep(f"{path} cannot be written ({error}). Give a .png file.") from None


def _obstacle_in_party(game: Game | None, seat: float | str | None = None) -> str:
    """Why nobody can join, or why that seat cannot leave."""
    if not isinstance(game, PartyGame):
        return "Players join and leave only in a party. Start one with `new party`."
    if seat is None and not game.has_free_seat:
        return f"All {MOST} seats have been taken."
    if seat is not None and f"{seat:g}" not in game.players:
        return f"Nobody is in seat {seat:g}. The players are {', '.join(game.players)}."
    return ""
