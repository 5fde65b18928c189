// The box's own decks, for the host to add, edit, download and delete.

import { DeckEditor, savedWords } from "./deck-editor.js";
import { DeckFile } from "./deck-file.js";
import { byId, html } from "./dom.js";
import { download, onFileChosen } from "./host-files.js";
import { ask, reasonFor, tellRefusal } from "./notices.js";
import { redraw, signButton } from "./parts.js";
import { deleteDeck, listDecks } from "./shelf.js";
import { isEnglish, say } from "./words.js";

export class DeckList {
  #names = [];
  #editor = new DeckEditor(() => this.refresh());

  constructor() {
    byId("new-deck").onclick = () => this.#editor.openNew();
    onFileChosen("deck", (file) => this.#add(file));
  }

  /** Reads the list again, and returns the server's answer. */
  async refresh() {
    const listing = await listDecks();
    if (listing.ok) this.#names = listing.names;
    else tellRefusal(listing);
    this.show();
    return listing;
  }

  show() {
    redraw(byId("deck-names"), this.#names, () => this.#names.map((name) => this.#entry(name)));
  }

  #entry(name) {
    const tool = (sign, key, onclick) => signButton(sign, say(key, { name }), onclick);
    const edit = tool("pen", "decks.edit", () => this.#editor.open(name));
    const address = `deck.csv?${new URLSearchParams({ name })}`;
    const save = tool("save", "decks.download", () => download(address, `${name}.csv`, save));
    const remove = tool("bin", "remove.named", () => this.#delete(name));
    return html("li", { "data-deck": name }, html("bdi", {}, name), edit, save, remove);
  }

  async #add(file) {
    const listing = await this.refresh();
    if (!listing.ok) return;
    const words = { say, word, isEnglish: isEnglish() };
    const deck = new DeckFile(file, listing, () => this.refresh(), words);
    byId("deck-reports").replaceChildren(deck.report);
    await deck.add();
    deck.report.scrollIntoView({ block: "center" });
  }

  async #delete(name) {
    if (!(await ask(say("decks.delete", { name }), "remove"))) return;
    const answer = await deleteDeck(name);
    byId("deck-reports").replaceChildren();
    await this.refresh();
    if (!answer.ok) tellRefusal(answer);
  }
}

function word(answer) {
  return answer.ok ? savedWords(answer) : reasonFor(answer);
}
