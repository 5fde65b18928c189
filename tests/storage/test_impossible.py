"""A file with a sound checksum may hold anything. The box calls it damage, or plays on."""

import json
from contextlib import suppress
from copy import deepcopy
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest

from benchmarks.boxes import DEFAULTS, play, play_round
from wavelength.app.state.saved import SavedState
from wavelength.game.stage import Stage
from wavelength.sim.arguments import BadStep
from wavelength.sim.box import stored_identity
from wavelength.sim.build_check import could_be_built
from wavelength.sim.scenario import open_scenario
from wavelength.sim.wires.card import MemoryFolder
from wavelength.sim.world.build import pick_build
from wavelength.sim.world.defects import Absorbed
from wavelength.sim.world.world import Pose
from wavelength.storage.envelope import wrap

STORED = Path(__file__).parents[1] / "stored"
SAMPLES = [
    *(f"1/{path.name}" for path in sorted((STORED / "1").glob("*.json"))),
    *(f"today/{path.name}" for path in sorted((STORED / "2").glob("*.json"))),
    "cards-2/game.json",
    "game-3/game.json",
]
ODD_VALUES = (
    *(0, -1, 7, 300, -300, 2**31, 2**63 - 1, 10**400, 1e-300, -0.5, 1e308, -1e308),
    *(None, True, False, "", "?", "../\0{x}%s\n\U0010ffff", "long " * 400),
    *([], [0], [[]], {}, "coop", "right", "wheel", "sh1106", *map(str, Stage)),
)
ROUND = "repair; spin; peek; dial 70; lock; dial 99; lock; call left; reveal"
LOOK_BACK = "press menu; choose past-rounds; press menu; press menu; choose the-evening; press ok"
STEPS = f"{LOOK_BACK}; press menu; {ROUND}; {ROUND}; undo; undo; new coop; spin".split("; ")
PLACES_PLAYED = 12  # for each sample; None plays every place


def places(data, path=()):
    """The path to every leaf, list and table. A list's first three items stand for the rest."""
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data[:3])):
            yield from places(data[key], (*path, key))


@cache
def folder_of(sample):
    """The sample's files over a whole box. "today" is that box with every field added since."""
    paths = *(STORED / "2").glob("*.json"), *(STORED / sample).parent.glob("*.json")
    files = MemoryFolder({path.name: path.read_bytes() for path in paths})
    if sample.startswith("today"):
        for record in *SavedState(files).records.values(), stored_identity(files):
            record.write(record.value)
    return {name: data.rstrip() for name, data in files.items() if name.count(".") == 1}


def files_with(sample, path, value):
    """The sample's folder, with one value changed and the checksums put right."""
    files, name = MemoryFolder(folder_of(sample)), Path(sample).name
    envelope = json.loads(files[name])
    *holders, key = "data", *path
    reduce(getitem, holders, envelope)[key] = deepcopy(value)
    files[name] = wrap(envelope["version"], json.dumps(envelope["data"]).encode(), room=0)
    return files


def is_damaged(files, name):
    if name == "simulator.json":
        return bool(stored_identity(files).damage)
    return any(
        record.damage for record in SavedState(MemoryFolder({name: files[name]})).records.values()
    )


def accepted_changes(sample):
    data = json.loads(folder_of(sample)[Path(sample).name])["data"]
    for path in places(data):
        for value in ODD_VALUES:
            if not is_damaged(files_with(sample, path, value), Path(sample).name):
                yield path, value


def play_on(files):
    """A step may be refused, and a part may be blamed. The firmware must keep answering."""
    with open_scenario(DEFAULTS, files) as box:
        with suppress(BadStep):
            box.boot()
        for step in STEPS:
            box.step(step)
            assert not box.box.task.done(), box.box.task.exception()
        assert box.box.is_at_rest


@pytest.mark.parametrize("sample", SAMPLES)
def test_an_odd_value_anywhere_is_damage_or_is_played_on(sample):
    """Every value is loaded at every place. A seeded draw of those accepted is played on."""
    changes = list(accepted_changes(sample))
    Random(sample).shuffle(changes)
    for path, value in list(dict(changes).items())[:PLACES_PLAYED]:
        print(path, repr(value)[:40])
        play_on(files_with(sample, path, value))


@pytest.mark.parametrize(
    ("sample", "path", "value"),
    [
        ("2/game.json", ["game"], None),
        ("2/game.json", ["round", "side"], 7),
        ("2/game.json", ["game", "totals", 0], -1),
        ("2/game.json", ["round", "earlier_locks_deg"], [1, 2]),
        ("2/calibration.json", ["wheel", "steps_per_turn"], 0),
        ("2/calibration.json", ["dial", "curve", "direction"], 0),
        ("2/simulator.json", ["build", "gear_ratio"], 0),
    ],
)
def test_impossible_contents_are_called_damage_and_the_box_plays_on(sample, path, value, caplog):
    with open_scenario(DEFAULTS, files_with(sample, path, value)) as box:
        box.boot()
        play(box, "new teams left")
        assert play_round(box, 0)["scores"]["left"] == 4
    assert "Save is lost" in caplog.text or "simulator.json is damaged" in caplog.text


def test_every_box_that_a_seed_draws_is_possible():
    pose = Pose(0, 0, 0, 0, 0)
    assert all(could_be_built(pick_build(seed, DEFAULTS), pose, Absorbed()) for seed in range(500))
