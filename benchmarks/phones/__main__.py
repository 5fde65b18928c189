"""What 24 phones cost the box, and how soon they see the needle.

Run it as `python -m benchmarks.phones`, on Linux with Chromium. It exits 1 if a target is missed.
"""

import asyncio
import os
import sys
from bisect import bisect
from contextlib import redirect_stdout
from functools import partial
from random import Random
from statistics import median

from benchmarks.boxes import SLOW_PI
from benchmarks.phones.evening import SWEEP_S, open_evening
from benchmarks.speed.real_time import files_after
from benchmarks.speed.row import Row, print_table
from benchmarks.trials.truth import percentile
from tests.twin.browsers import open_chromium
from wavelength.app.real_time import run_until_stopped

PHONES = 24
TEAMS = ["left", "right"] * (PHONES // 2)
PARTY = [*map(str, range(1, 13)), *[""] * (PHONES - 12)]  # the others watch
IDLE_S, SWEEPS, ROUNDS = 20, 15, 15
SHUFFLES = 1000
MOMENTS = [step / 200 for step in range(20, 160)]  # shares of a sweep, clear of its turns

NOTE_NEEDLES = """() => {
    window.needles = [];
    const needle = document.getElementById("needle");
    new MutationObserver(() => {
        const fromUpright = parseFloat(needle.style.transform.slice("rotate(".length));
        needles.push([Date.now() / 1000, fromUpright]);
    }).observe(needle, { attributeFilter: ["style"] });
}"""
BYTES_LOADED = """() => performance.getEntries()
    .reduce((sum, { transferSize = 0 }) => sum + transferSize, 0)"""


def delays_ms(sweeps, arrivals) -> list[float]:
    """For many moments: how long until a page had the angle of that moment, or a later one.

    So the wait for the next reading counts too, and not only a message's time on its way.
    """
    delays = []
    for began, start_deg, goal_deg in sweeps:
        for share in MOMENTS:
            moment = began + share * SWEEP_S
            later = arrivals[bisect(arrivals, moment, key=lambda arrival: arrival[0]) :]
            times = (at for at, deg in later if (deg - start_deg) / (goal_deg - start_deg) >= share)
            delays.append(1000 * (next(times) - moment))
    return delays


def delay_row(name: str, delays: list[float]) -> Row:
    middle = f"median {median(delays):.0f} ms"
    return Row(f"Needle to {name}: p95", middle, "", percentile(delays, 0.95), 100, unit=" ms")


def processor_row(doing: str, share: float) -> Row:
    on_a_pi = 100 * share * SLOW_PI["cpu_slowdown"]
    return Row(f"Server on a slow Pi, {doing}", f"{share:.2%} here", "", on_a_pi, 25, unit="%")


async def team_rows(files) -> list[Row]:
    async with open_evening(files, TEAMS) as evening:
        await evening.spin_and_peek()
        waiting, _ = await evening.share_of_a_core(asyncio.sleep(IDLE_S))
        turning, sweeps = await evening.share_of_a_core(evening.sweep(SWEEPS))
        browser_rows = await in_a_browser(evening)
    delays = [delay for arrivals in evening.needles for delay in delays_ms(sweeps, arrivals)]
    return [
        delay_row(f"{PHONES} links", delays),
        *browser_rows,
        processor_row("waiting", waiting),
        processor_row("needle never still", turning),
    ]


async def in_a_browser(evening) -> list[Row]:
    """Adds the real page to the crowd. It comes last, since it takes from the processor."""
    with open_chromium() as browser:
        await asyncio.to_thread(browser.goto, evening.address)
        await asyncio.sleep(3)  # for its link and its words
        loaded_kb = browser.run(BYTES_LOADED) / 1000
        browser.run(NOTE_NEEDLES)
        sweeps = await evening.sweep(SWEEPS)
        half_deg = evening.box.world.window_deg / 2
        arrivals = [(at, deg + half_deg) for at, deg in browser.run("() => needles")]
    return [
        delay_row("the page in Chromium", delays_ms(sweeps, arrivals)),
        Row("First load", "", "", loaded_kb, 150, unit=" kB"),
    ]


async def party_rows(files) -> list[Row]:
    """Boxes with phones on and off take turns, so that both meet the same load on this machine."""
    on, off, shares, peaks_mib = [], [], [], []
    for _ in range(ROUNDS):
        async with open_evening(files, PARTY) as evening:
            share, late = await evening.share_of_a_core(evening.play_party_round())
            peaks_mib.append(evening.peak_mib())
        shares.append(share)
        on.append(late)
        async with open_evening(files, []) as evening:
            off.append(await evening.spin_and_peek())
    return [
        processor_row("party of 12", median(shares)),
        Row("Server's peak memory", "", "", max(peaks_mib), 60, unit=" MiB"),
        lateness_row(on, off),
    ]


def lateness_row(on: list[list[float]], off: list[list[float]]) -> Row:
    """Compares the steps of all spins. Dealing the spins to the sides at random shows the noise."""

    def p99_ms(spins: list[list[float]]) -> float:
        return 1000 * percentile([late for spin in spins for late in spin], 0.99)

    spins, random, by_chance = on + off, Random(0), []
    for _ in range(SHUFFLES):
        random.shuffle(spins)
        by_chance.append(p99_ms(spins[: len(on)]) / p99_ms(spins[len(on) :]))
    chance = percentile(by_chance, 0.95)
    ours, baseline = f"{p99_ms(on):.2f} ms", f"{p99_ms(off):.2f} ms (noise to {chance:.2f}×)"
    return Row("Lateness of steps: p99", ours, baseline, p99_ms(on) / p99_ms(off), 1, chance=chance)


def main() -> int:
    machine = f"{len(os.sched_getaffinity(0))} cores at load {os.getloadavg()[0]:.1f}"
    with redirect_stdout(None):  # the server's address
        rows = run_until_stopped(partial(team_rows, files_after("new teams left")))
        rows += run_until_stopped(partial(party_rows, files_after("new party 12")))
    print_table(rows)
    print(f"A simulated box and {PHONES} simulated phones on loopback, on {machine}.")
    return 1 if any(row.verdict == "MISSED" for row in rows) else 0


if __name__ == "__main__":
    sys.exit(main())
