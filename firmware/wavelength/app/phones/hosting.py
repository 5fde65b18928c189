"""The host's phone: confirming it at the box, its report, and restoring a calibration."""

from math import inf
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from wavelength.app.maintenance.upkeep import Upkeep
from wavelength.app.monitor import Monitor
from wavelength.app.phones.desk import Desk, Refused
from wavelength.app.ui.console import Console
from wavelength.app.ui.prompts import Page, Prompt
from wavelength.display.layout import Message
from wavelength.drivers.buttons import Button
from wavelength.drivers.clock import now
from wavelength.language import _
from wavelength.mechanism.calibration import Calibration
from wavelength.phones.messages import Refusal
from wavelength.storage import Folder, Record
from wavelength.troubles import Trouble

ASKS_FOR_S = 30.0
DEAF_S = 1.0  # a press as the page comes up was meant for the one before
NOT_ASKED_AGAIN_S = 60.0


class Hosting(Struct):
    """Each method may raise Refused."""

    console: Console
    upkeep: Upkeep
    monitor: Monitor
    calibration: Record[Calibration]
    storage: Folder
    settings_file: Path | None
    _declined_at: dict[str, float] = field(default_factory=dict)

    def check_may_ask(self, guest_id: str) -> None:
        """Keeps a guest from putting the question on the display again and again."""
        if now() - self._declined_at.get(guest_id, -inf) < NOT_ASKED_AGAIN_S:
            raise Refused(Refusal.DECLINED)

    async def confirm_host(self, desk: Desk, guest_id: str) -> None:
        """Makes that guest a host, if someone presses OK."""
        question = _("Is {name} the host?").format(name=desk.guest(guest_id).name)
        body = Message(question, (_("Hosts can change the decks"),))
        page = Page(Prompt.CONFIRM_HOST, _("Phones"), body, _("OK: yes   MENU: no"))
        button = await self.console.ask(page, Button.MENU, timeout_s=DEAF_S)
        if button is None:
            button = await self.console.ask(page, Button.OK, Button.MENU, timeout_s=ASKS_FOR_S)
        if button is Button.OK:
            desk.make_host(guest_id)
            return
        self._declined_at = {
            key: at for key, at in self._declined_at.items() if key in desk.presence.here
        }
        self._declined_at[guest_id] = now()
        raise Refused(Refusal.DECLINED)

    def report(self) -> bytes:
        """The zip of `wavelength report`. It holds the loop up for a moment."""
        from wavelength.app.maintenance.report import Report

        with self.monitor.busy():
            return Report(self.storage, self.settings_file).zipped()

    def restore_calibration(self, file: bytes) -> bool:
        """Returns whether it differs. Then nothing is scored with it until it has been checked."""
        mechanism = self.upkeep.mechanism
        old = self.calibration.value_in(file)
        if old is None:
            raise Refused(Refusal.BAD_BACKUP)
        current = mechanism.calibration
        restored = replace(
            current,
            screen=old.screen or current.screen,
            dial=old.dial or current.dial,
            wheel=old.wheel or current.wheel,
            speed_limit=old.speed_limit,
        )
        if set(restored.missing(mechanism.settings)) - set(mechanism.uncalibrated):
            raise Refused(Refusal.BAD_BACKUP)  # it is of another face or another dial
        mechanism.use(restored)
        if restored.dial != current.dial:
            mechanism.distrust(Trouble.DIAL_UNSURE)
        if restored.wheel != current.wheel:
            mechanism.distrust(Trouble.WHEEL_OFFSET)
        return (restored.dial, restored.wheel) != (current.dial, current.wheel)
