"""An OLED controller's command decoder and display memory: SSD1306, SSD1309 or SH1106."""

import errno
import math
from random import Random

from PIL import Image, ImageChops

from wavelength.sim.clock import Clock
from wavelength.sim.world.build import Build

WIDTH, PAGES = 128, 8
DATA_BIT = 0x40
OFF_BIT = 0x40
SH1106_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
SSD_ARGUMENTS = SH1106_ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
HORIZONTAL, PAGED = 0, 2
PUMP_OFF, PUMP_ON = 0x8A, 0x8B  # all that may follow an SH1106's AD
SCRAMBLES = (0xA0,), (0xC0,), (0xA7,), (0x53,), (0xD3, 21)


class Panel:
    """A display module on a bus. It obeys commands and stores pixels as the real chips do."""

    def __init__(self, build: Build, clock: Clock) -> None:
        self.address: int = build.settings.display.address
        self._is_mounted_upside_down = build.settings.display.upside_down
        self._clock = clock
        self._needs_reset = build.panel == "ssd1309"
        self._wakes_in_s = build.panel_wakes_s if self._needs_reset else 0.0
        self._is_sh1106 = build.panel == "sh1106"
        self._has_half_the_rows = build.panel == "128x32"
        self._reads = build.panel_reads
        # An SH1106 has memory for 132 columns, and its glass shows the middle ones.
        self._stride, self._margin = (132, 2) if self._is_sh1106 else (WIDTH, 0)
        self._is_in_reset = True
        self.lose_power()

    def lose_power(self) -> None:
        self.set_reset(is_high=False)
        self._awake_at = math.inf if self._needs_reset else -math.inf
        self._memory = bytearray(b"\x5a" * self._stride * PAGES)  # it wakes with rubbish in it

    def set_reset(self, is_high: bool) -> None:
        """Drives the reset pin. Low restores the chip's defaults, and high lets it wake."""
        if is_high:
            if self._is_in_reset:
                self._awake_at = self._clock.now() + self._wakes_in_s
            self._is_in_reset = False
            return
        self._is_in_reset = True
        self._awake_at = math.inf
        self._pump_is_on = self._is_sh1106
        self._mirrored = self._flipped = True  # as the glass is mounted on these modules
        self._is_on = self._inverted = self._reads_data = self._is_misused = False
        self._start_line = self._offset = self._page = self._column = 0
        self.contrast = 0x7F
        self._mode = PAGED
        self._columns, self._pages = range(WIDTH), range(PAGES)
        self._command: list[int] = []

    @property
    def is_lit(self) -> bool:
        return self._is_on and self._pump_is_on

    @property
    def is_upright(self) -> bool:
        """Whether the picture is the right way round, unshifted and not inverted."""
        is_turned = self._is_mounted_upside_down
        is_shifted = self._start_line or self._offset
        return self._mirrored == self._flipped == is_turned and not (is_shifted or self._inverted)

    @property
    def state(self) -> object:
        """A value that changes whenever the picture does, and is far cheaper to get."""
        settings = self._mirrored, self._flipped, self._inverted, self._start_line, self._offset
        return self.is_lit, settings, bytes(self._memory)

    def scramble(self, random: Random) -> None:
        """Flips one setting, as interference does."""
        command, *arguments = random.choice(SCRAMBLES)
        if self._is_mounted_upside_down:
            command = {0xA0: 0xA1, 0xC0: 0xC8}.get(command, command)
        self._obey(command, *arguments)

    def picture(self) -> Image.Image:
        """Returns what a person sees."""
        if not self.is_lit:
            return Image.new("1", (WIDTH, PAGES * 8))
        columns = bytearray(WIDTH * PAGES)  # each from top to bottom
        for page in range(PAGES):
            start = page * self._stride + self._margin
            columns[page::PAGES] = self._memory[start : start + WIDTH]
        sideways = Image.frombytes("1", (PAGES * 8, WIDTH), bytes(columns), "raw", "1;R")
        image = sideways.transpose(Image.Transpose.TRANSPOSE)
        if shift := self._start_line + self._offset:
            image = ImageChops.offset(image, 0, -shift)
        if self._mirrored != self._is_mounted_upside_down:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self._flipped != self._is_mounted_upside_down:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        if self._inverted:
            image = ImageChops.invert(image)
        if self._has_half_the_rows:
            for y in range(1, image.height, 2):
                image.paste(0, (0, y, WIDTH, y + 1))
        return image

    def write(self, data: bytes) -> None:
        """Takes commands or pixels. A waking chip is silent at first, and then ignores them."""
        wakes_in_s = self._awake_at - self._clock.now()
        if self._wakes_in_s / 2 < wakes_in_s < math.inf:
            raise OSError(errno.EIO, "No acknowledgement")
        if not data or wakes_in_s > 0:
            return
        self._reads_data = bool(data[0] & DATA_BIT)
        if self._reads_data:
            self._store(data[1:])
            return
        arguments = SH1106_ARGUMENTS if self._is_sh1106 else SSD_ARGUMENTS
        for byte in data[1:]:
            self._command.append(byte)
            if len(self._command) > arguments.get(self._command[0], 0):
                self._obey(*self._command)
                self._command = []

    def read(self, count: int) -> bytes:
        """Returns the status byte, or an SH1106's memory after one dummy byte."""
        if self._reads == "time-out":
            raise TimeoutError
        if self._reads == "ones" or (self._reads == "status" and self._reads_data):
            return b"\xff" * count
        if self._is_sh1106 and self._reads_data:
            start = self._page * self._stride + self._column
            return (b"\0" + self._memory[start : start + count]).ljust(count)[:count]
        kind = 0x08 if self._is_sh1106 else 0x06
        return bytes([kind if self._is_on else kind | OFF_BIT]) * count

    def _store(self, data: bytes) -> None:
        columns = self._columns if self._mode == HORIZONTAL else range(self._stride)
        while data and columns and self._pages:
            if self._column not in columns:
                self._column = columns[0]
                if self._mode == HORIZONTAL:
                    following = self._page + 1
                    self._page = following if following in self._pages else self._pages[0]
            run, data = data[: columns.stop - self._column], data[columns.stop - self._column :]
            start = self._page * self._stride + self._column
            self._memory[start : start + len(run)] = run
            self._column += len(run)

    def _obey(self, command: int, first: int = 0, second: int = 0) -> None:
        if command < 0x20:
            kept, given = (0xF0, command) if command < 0x10 else (0x0F, (command & 0xF) << 4)
            if self._mode == PAGED:
                self._column = self._column & kept | given
        elif 0x40 <= command < 0x80:
            self._start_line = command - 0x40
        elif 0xB0 <= command < 0xB8 and self._mode == PAGED:
            self._page = command - 0xB0
        match command, self._is_sh1106:
            case 0x20, False:
                self._mode = first & 3
            case 0x21, False:
                self._column = first % WIDTH
                self._columns = range(self._column, second % WIDTH + 1)
            case 0x22, False:
                self._page = first % PAGES
                self._pages = range(self._page, second % PAGES + 1)
            case 0x8D, False:
                self._pump_is_on = bool(first & 4)
            case 0xAD, True:
                # The datasheet does not say what misuse does, so assume that the pump stays off.
                self._is_misused |= self._is_on or first not in (PUMP_OFF, PUMP_ON)
                self._pump_is_on = first == PUMP_ON and not self._is_misused
            case 0x81, _:
                self.contrast = first
            case 0xA0 | 0xA1, _:
                self._mirrored = command == 0xA0
            case 0xC0 | 0xC8, _:
                self._flipped = command == 0xC0
            case 0xA6 | 0xA7, _:
                self._inverted = command == 0xA7
            case 0xD3, _:
                self._offset = first % 64
            case 0xAE | 0xAF, _:
                self._is_on = command == 0xAF
