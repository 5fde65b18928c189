"""An SD card that loses or tears, at a power cut, whatever was not synced.

When it is full, no file can be made or grow, and whatever is freed is gone at once.
"""

import asyncio
import errno
import os
from collections import deque
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from wavelength.sim.world.world import World
from wavelength.storage import Folder


class _File(Struct, eq=False):
    data: bytes
    synced: bytes = b""


class MemoryFolder(dict[str, bytes]):
    """A folder in memory: what survives a power cut, for a box with no folder on disk."""

    def exists(self, name: str) -> bool:
        return name in self

    def read(self, name: str) -> bytes | None:
        return self.get(name)

    def write(self, name: str, data: bytes) -> None:
        self[name] = data

    def sync(self, name: str) -> None:
        pass

    def rename(self, old: str, new: str) -> None:
        if old not in self:
            raise FileNotFoundError(old)
        self[new] = self.pop(old)

    def sync_names(self) -> None:
        pass


class Card:
    """A cache in front of the lasting folder. One is made for each boot.

    Work that is done `in_background` reaches the card only as the time of each sync passes.
    """

    def __init__(self, lasting: Folder, world: World, cut_power: Callable[[], None]) -> None:
        self._lasting = lasting
        self._world = world
        self._cut_power = cut_power
        self._is_live = True
        self._files: dict[str, _File | None] = {}
        self._lasting_files: dict[str, _File] = {}  # by the names that a power cut would leave
        self._overwritten: set[_File] = set()  # and not yet synced
        self._under_way: deque[tuple[bool, Callable[[], None]]] = deque()  # is it slow; its effect
        self._journal: list[tuple[str, str | _File]] = []  # a new name's file, or a rename

    async def in_background(self, work: Callable[[], None]) -> None:
        """Does the work at once, and then waits for as long as its syncs would take."""
        try:
            work()
        finally:
            while self._under_way:
                if self._under_way[0][0]:
                    await asyncio.sleep(self._world.build.sync_ms / 1000)
                self.make_lasting()
        self._check_power()

    def make_lasting(self) -> None:
        """Finishes the oldest operation that is under way."""
        if not self._under_way:
            return
        try:
            self._under_way.popleft()[1]()
        except OSError:  # the real folder has refused, so the cache no longer describes it
            for cached in self._files, self._lasting_files, self._under_way, self._journal:
                cached.clear()
            raise

    def exists(self, name: str) -> bool:
        if name in self._files:
            return self._files[name] is not None
        return self._lasting.exists(name)

    def read(self, name: str) -> bytes | None:
        file = self._file(name)
        return None if file is None else file.data

    def write(self, name: str, data: bytes) -> None:
        is_full = self._world.defects.card_is_full
        if not self.exists(name):
            new = _File(data)
            if is_full:
                self._operate(lambda: None)
                raise _error(errno.ENOSPC)
            self._operate(lambda: self._journal.append((name, new)))
            self._files[name] = new
            return
        file = self._file_to_change(name)
        self._operate(partial(self._overwritten.add, file))
        if is_full and len(data) > len(file.data):
            file.data = data[: len(file.data)]
            raise _error(errno.ENOSPC)
        file.data = data

    def sync(self, name: str) -> None:
        file = self._file_to_change(name)
        self._operate(partial(self._keep, file, file.data), is_slow=True)

    def rename(self, old: str, new: str) -> None:
        if not self.exists(old):
            self._operate(lambda: None)
            raise FileNotFoundError(old)
        file = self._file_to_change(old)
        self._operate(lambda: self._journal.append((old, new)))
        self._files[old], self._files[new] = None, file

    def sync_names(self) -> None:
        self._operate(lambda: self._commit(len(self._journal)), is_slow=True)

    def lose_power(self) -> None:
        """Cuts the power. A random number of renames last, and a random start of each write."""
        self._is_live = False
        self._under_way.clear()
        random = self._world.random
        self._commit(random.randint(0, len(self._journal)))
        for file in self._lasting_files.values():
            if file in self._overwritten:
                torn_at = random.randint(0, len(file.data.rstrip()))
                reached = random.choice((0, torn_at, len(file.data)))
                self._keep(file, file.data[:reached] + file.synced[reached:])

    def _keep(self, file: _File, data: bytes) -> None:
        """Makes a file's contents last, under whichever name it has on the lasting side."""
        file.synced = data
        self._overwritten.discard(file)
        for name, lasting in self._lasting_files.items():
            if lasting is file:
                self._lasting.write(name, data)

    def _commit(self, count: int) -> None:
        committed = self._journal[:count]
        self._journal = []
        for name, change in committed:
            if isinstance(change, _File):
                self._lasting.write(name, change.synced)
                self._lasting_files[name] = change
            else:
                self._lasting.rename(name, change)
                self._lasting_files[change] = self._lasting_files.pop(name)

    def _file(self, name: str) -> _File | None:
        if name not in self._files:
            data = self._lasting.read(name)
            self._files[name] = None if data is None else self._load(name, data)
        return self._files[name]

    def _file_to_change(self, name: str) -> _File:
        """A file that exists. One that cannot be read can still be renamed or overwritten."""
        try:
            return self._file(name) or _File(b"")
        except OSError:
            return self._load(name, b"")

    def _load(self, name: str, data: bytes) -> _File:
        file = _File(data, data)
        self._files[name] = self._lasting_files[name] = file
        return file

    def _operate(self, effect: Callable[[], None], *, is_slow: bool = False) -> None:
        """Queues an operation's lasting effect, unless the card is read-only or the power goes."""
        defects = self._world.defects
        if self._is_live and defects.cut_after_card_operations is not None:
            defects.cut_after_card_operations -= 1
            if defects.cut_after_card_operations < 0:
                defects.cut_after_card_operations = None
                while self._under_way:
                    self.make_lasting()
                self._cut_power()
        self._check_power()
        if defects.card_is_read_only:
            raise _error(errno.EROFS)
        self._under_way.append((is_slow, effect))

    def _check_power(self) -> None:
        if not self._is_live:
            raise OSError(errno.EIO, "No power")


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
