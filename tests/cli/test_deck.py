import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from tests.cards.samples import PAIRS, PIPES, lines
from wavelength.app.state.saved import Preferences, SavedState
from wavelength.cli import main
from wavelength.storage import DiskFolder


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("wavelength.settings.places.BOOT_DECKS", tmp_path / "boot")
    monkeypatch.setattr("wavelength.settings.places.INSTALLED_STATE", tmp_path)
    monkeypatch.setattr("wavelength.settings.places.INSTALLED_SETTINGS", tmp_path / "box.toml")
    Path("trip.txt").write_text(PIPES, encoding="utf-8")
    Path("two.csv").write_text("a L;a R;b L;b R\n" + lines("x{n};y{n};{};{}"), encoding="utf-8")


def deck(command, **runner):
    return CliRunner(**runner).invoke(main, ["deck", *command.split()], catch_exceptions=False)


def test_check_gives_the_spectra_as_json():
    result = deck("check trip.txt --json")
    assert result.exit_code == 0
    spectra = list(map(list, PAIRS))
    assert json.loads(result.stdout) == {
        "spectra": spectra,
        "warnings": [],
        "left_out": 0,
        "words_in_doubt": [],
    }


def test_add_answers_in_json_with_a_plain_cause_and_the_option_that_settles_it():
    added = json.loads(deck("add trip.txt --json").stdout)
    assert (added["ok"], added["name"], len(added["spectra"])) == (True, "trip", 4)
    again = deck("add trip.txt --json")
    assert again.exit_code == 2
    assert json.loads(again.stdout) == {
        "ok": False,
        "cause": 'There is already a deck called "trip".',
        "problem": "name-taken",
        "option": "replace",
        "example": None,
    }
    refusal = json.loads(deck("add two.csv --json").stdout)
    assert (refusal["option"], refusal["example"]) == ("columns", "1,2")
    assert "--" not in refusal["cause"]


def test_a_code_page_is_guessed_in_the_boxs_language_and_its_words_are_shown():
    Path("old.txt").write_bytes("Però | Sì\nGiù | Su".encode("cp1252"))
    Path("box.toml").write_text('[display]\nlanguage = "ru"\n')
    assert deck("check old.txt").stdout.startswith("Perт | Sм")
    assert deck("check old.txt --language it").stdout.startswith("Però | Sì")
    preferences = SavedState(DiskFolder(Path())).preferences
    preferences.write(Preferences(language="it"))
    assert json.loads(deck("check old.txt --json").stdout)["words_in_doubt"] == [
        "Però",
        "Sì",
        "Giù",
    ]
    assert '"Però", "Sì", "Giù"' in deck("add old.txt").stderr
    Path("old.txt").rename("decks/dropped.txt")
    assert "check these words: Però, Sì, Giù" in deck("list").stdout


def test_delete_takes_a_deck_off_the_list():
    deck("add trip.txt")
    assert deck("delete trip").exit_code == 0
    assert "trip " not in deck("list").stdout


def test_check_warns_of_bad_rows_and_of_characters_that_the_font_lacks():
    Path("odd.txt").write_text("Up | ᚠ\nLonely\nIn | Out", encoding="utf-8")
    warnings = json.loads(deck("check odd.txt --json").stdout)["warnings"]
    assert warnings[0].startswith("Line 2")
    assert "font lacks ᚠ (U+16A0)" in warnings[1]
    result = deck("check odd.txt")
    assert result.exit_code == 0
    assert result.stdout == "Up | ᚠ\nIn | Out\n2 spectra on 1 card.\n"
    assert result.stderr.splitlines() == [f"Warning: {warning}" for warning in warnings]


def test_check_copes_with_a_terminal_that_lacks_the_letters():
    assert "Crème brûlée | Yesterday\\u2019s" in deck("check trip.txt", charset="latin-1").stdout


def test_add_remembers_the_chosen_columns():
    assert deck("add two.csv --columns 3,4 --name Ours --state-dir box").exit_code == 0
    assert deck("check box/decks/Ours.deck").stdout.startswith(PIPES)
    assert deck("add trip.txt --name Ours --state-dir box").exit_code == 2
    assert deck("add trip.txt --name Ours --state-dir box --replace").exit_code == 0


def test_list_shows_every_deck_and_what_is_wrong_with_a_broken_one():
    deck("add trip.txt")
    Path("boot").mkdir()
    Path("two.csv").rename("boot/two.csv")
    result = deck("list")
    assert result.exit_code == 0
    assert "standard  168 spectra on 84 cards" in result.stdout
    assert "trip      4 spectra on 2 cards" in result.stdout
    assert "two       cannot be used" in result.stdout
    assert "--columns" in result.stdout


@pytest.mark.parametrize(
    ("source", "pdf", "pages"),
    [
        ("advanced", "advanced.pdf", 10),
        ("family --language zh", "family.pdf", 10),
        ("trip.txt", "trip.pdf", 2),
        ("Ours -o x.pdf", "x.pdf", 2),
    ],
)
def test_print_takes_a_built_in_deck_a_file_or_a_name(source, pdf, pages):
    deck("add trip.txt --name Ours")
    assert deck(f"print {source}").exit_code == 0
    assert len(PdfReader(pdf).pages) == pages


@pytest.mark.parametrize(
    ("file", "option"), [("mine.toml", "--config mine.toml"), ("box.toml", "")]
)
def test_print_follows_the_paper_and_the_settings(file, option):
    Path(file).write_text("[cards]\nwidth_mm = 88\n")
    deck(f"print trip.txt --paper Letter {option}")
    page = PdfReader("trip.pdf").pages[0]
    assert (page.mediabox.width, page.mediabox.height) == pytest.approx((612, 792))
    assert "88 × 50 mm" in page.extract_text()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("check none.csv", "none.csv cannot be read"),
        ("check .", "cannot be read"),
        ("check two.csv --json", "--columns 1,2"),
        ("check two.csv --columns 3", "without both ends"),
        ("check two.csv --columns 1,2,3,4", "two headings or numbers"),
        ("add two.csv", "--columns 1,2"),
        ("add trip.txt --state-dir two.csv", "cannot take the deck"),
        ("delete standard", "no deck of your own"),
        ("delete trip.txt", "no deck of your own"),
        ("print none", "no file or deck"),
        ("print trip.txt -o trip.txt", "--replace"),
        ("print trip.txt -o none/trip.pdf", "cannot be written"),
    ],
)
def test_unusable_input_exits_2_with_a_message_and_changes_nothing(command, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = deck(command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_print_gives_the_standard_deck_in_a_language_and_skips_what_no_font_has():
    deck("print standard --language de")
    assert "Federleicht" in PdfReader("standard.pdf").pages[0].extract_text()
    Path("odd.txt").write_text("Up | ᚠ\nIn | Out", encoding="utf-8")
    assert "1 spectrum on 1 card" in deck("print odd.txt").stdout
