"""The host's tools, on the real page with the real server."""

import csv
import zipfile

import pytest

from tests.phones.page.party import open_party
from wavelength.cards.limits import MAX_END_CHARACTERS
from wavelength.cards.shelf import deck_names

CHOOSE_LANGUAGE = """(code) => {
    const list = document.getElementById("language");
    list.value = code;
    list.dispatchEvent(new Event("change"));
}"""


@pytest.fixture
def party():
    with open_party("new party 3") as opened:
        yield opened


@pytest.fixture
def host(party, chromium, tmp_path):
    chromium.inspect("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    guest = party.invite(chromium, (360, 640))
    guest.join("Ana", "1")
    guest.click("nav [href='#host']")
    assert not guest.can_see("#host-tools")
    guest.ask("#be-host", until=lambda: party.scenario.state()["prompt"] == "confirm-host")
    party.play("wait 1.5; press ok")
    guest.sees("#host-tools")
    yield guest
    assert guest.run("() => notes.errors") == []


def download(host, selector, folder, pattern):
    host.click(selector)
    return host.wait_until(lambda: next(folder.glob(pattern), None), pattern)


def test_the_host_keeps_decks_and_backs_them_up(party, host, tmp_path):
    file = tmp_path / "Pets.txt"
    file.write_text("Cat | Dog\n<b>Fur</b> | Scales\n")
    host.browser.choose_file("#deck-file", file)
    host.reads(".deck-report", "Saved “Pets”.")

    host.click("[aria-label='Edit Pets']")
    host.fill("#editor-rows li:first-child input:last-child", "Wolf")
    host.click("#add-row")
    host.type("Tame\tWild")
    host.click("#save-deck")
    host.reads("#toast", "Saved “Pets”.")
    saved = download(host, "[aria-label='Download Pets']", tmp_path, "Pets.csv")
    rows = list(csv.reader(saved.read_text("utf-8-sig").splitlines()))
    assert rows[-3:] == [["Cat", "Wolf"], ["<b>Fur</b>", "Scales"], ["Tame", "Wild"]]

    backup = download(host, "#save-backup", tmp_path, "wavelength-backup-*.zip")
    host.click("[aria-label='Remove Pets']")
    host.click("#answers [value=remove]")
    host.wait_until(lambda: not host.can_see("#deck-names li"), "the deck to go")
    assert not deck_names([party.folder / "decks"])

    host.browser.choose_file("#backup-file", file)
    host.click("#answers [value='backup.decks']")
    host.reads("#toast", "not a backup")
    host.browser.choose_file("#backup-file", backup)
    host.click("#answers [value='backup.all']")
    host.reads("#restored", "Decks added: 1. The calibration is restored.")
    host.sees("[data-deck=Pets]")

    report = download(host, "#save-report", tmp_path, "wavelength-report-*.zip")
    assert zipfile.ZipFile(report).namelist()


def test_the_host_is_told_about_a_file_in_their_own_language(party, host, tmp_path):
    def add(name, text):
        (tmp_path / name).write_text(text)
        host.browser.choose_file("#deck-file", tmp_path / name)

    host.run(CHOOSE_LANGUAGE, "de")
    host.reads("#deck-pick", "Datei hinzufügen")
    add("Page.txt", "<html><body>Nothing</body></html>")
    host.reads(".deck-report .message", "Die Box findet darin keine Kartenliste.")
    assert "It is a web page" in host.text(".deck-report [lang=en]")
    add("Wide.csv", "a L,a R,b L,b R\nTal,Berg,Kalt,Warm\nAlt,Neu,Leise,Laut\n")
    host.reads(".deck-report .message", "Fülle „Spalten“ aus.")
    add("Standard.txt", "Tal | Berg\n")
    host.reads(".deck-report .message", "So kann ein Stapel nicht heißen.")
    add("Tiere.txt", "Katze | Hund\nMaus | Elefant\nHund | Katze\nRune | ᚠ\n")
    host.reads(".deck-report .message", "„Tiere“ ist gespeichert. Ausgelassene Zeilen: 2.")
    assert host.text(".deck-report h4") == "Einzelheiten auf Englisch"

    (party.folder / "decks" / "Wide.csv").write_bytes((tmp_path / "Wide.csv").read_bytes())
    host.reload()
    host.click("nav [href='#host']")
    host.click("[aria-label='Wide bearbeiten']")
    host.reads("#toast", "Die Box kann das nicht als Stapel nutzen. Einzelheiten auf Englisch:")
    assert "It has several pairs of ends" in host.text("#toast")

    host.click("#new-deck")
    host.type("Lang\t" + "x" * 200)
    typed = host.run("() => document.querySelector('#editor-rows input').value")
    assert len(typed) == MAX_END_CHARACTERS


def test_the_host_removes_a_card_unread_and_then_its_writer(party, host):
    guest = party.invite(host.browser, query="2/")
    guest.join("Bo", "2")
    guest.write_card("Rude", "Ruder")

    host.reload()
    host.click("nav [href='#host']")
    host.sees("[data-guest=Bo] .plain")
    assert "Rude" not in host.text("body")
    host.ask("[data-guest=Bo] .plain", until=lambda: not host.can_see("[data-guest=Bo] .plain"))
    host.click("[aria-label='Remove Bo']")
    host.ask("#answers [value=remove]", until=lambda: not host.can_see("[data-guest=Bo]"))

    host.browser.goto(guest.address)
    guest.reads("#curtain", "The host has removed this phone.")
    host.open(host.address)
