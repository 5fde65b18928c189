// Edits one deck, a spectrum a row. Nothing changes on the box until it is saved.

import { byId, html } from "./dom.js";
import { ask, tell, tellRefusal, withDetails } from "./notices.js";
import { signButton } from "./parts.js";
import { whileBusy } from "./requests.js";
import { askServer } from "./shelf.js";
import { say } from "./words.js";

const ROWS_AT_ONCE = 100; // a deck can have thousands
const BLANK_ROWS = 3;
const LONGEST_END = 120; // as in cards/limits.py

export class DeckEditor {
  #form = byId("editor");
  #rows = byId("editor-rows");
  #unshown = [];
  #checksum = null;
  #asOpened = "";
  #onSaved;

  constructor(onSaved) {
    this.#onSaved = onSaved;
    byId("more-rows").onclick = () => this.#showMore();
    byId("add-row").onclick = () => {
      this.#rows.append(row(["", ""]));
      this.#rows.lastChild.querySelector("input").focus();
    };
    byId("close-editor").onclick = async () => {
      const isChanged = JSON.stringify(this.#spectra) !== this.#asOpened;
      if (!isChanged || (await ask(say("editor.discard"), "file.yes"))) this.#close();
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      whileBusy(byId("save-deck"), () => this.#save());
    };
  }

  openNew() {
    this.#start({ name: "", spectra: Array(BLANK_ROWS).fill(["", ""]), checksum: null });
    this.#rows.querySelector("input").required = true;
  }

  async open(name) {
    const deck = await askServer("GET", "deck", { name });
    if (deck.ok) this.#start(deck);
    else tellRefusal(deck);
  }

  #start({ name, spectra, checksum }) {
    Object.assign(byId("deck-name"), { value: name, readOnly: checksum !== null });
    this.#checksum = checksum;
    this.#unshown = [...spectra];
    this.#rows.replaceChildren();
    this.#showMore();
    this.#asOpened = JSON.stringify(this.#spectra);
    this.#form.hidden = false;
    byId("host-tools").hidden = true;
    byId("deck-name").focus();
    scrollTo(0, 0);
  }

  #showMore() {
    this.#rows.append(...this.#unshown.splice(0, ROWS_AT_ONCE).map(row));
    byId("more-rows").hidden = !this.#unshown.length;
  }

  get #spectra() {
    const endsOf = (item) => [...item.querySelectorAll("input")].map(({ value }) => value.trim());
    return [...[...this.#rows.children].map(endsOf), ...this.#unshown].filter((ends) =>
      ends.some(Boolean),
    );
  }

  async #save() {
    const name = byId("deck-name").value.trim();
    const query = this.#checksum === null ? { name } : { name, checksum: this.#checksum };
    const answer = await askServer(
      "POST",
      "deck",
      query,
      JSON.stringify({ spectra: this.#spectra }),
    );
    if (!answer.ok) return tellRefusal(answer);
    this.#close();
    await this.#onSaved();
    tell(withDetails(savedWords(answer), answer.warnings));
  }

  #close() {
    this.#form.hidden = true;
    byId("host-tools").hidden = false;
    byId("new-deck").focus();
  }
}

export function savedWords({ name, left_out: count }) {
  const saved = say("decks.saved", { name });
  return count ? `${saved} ${say("decks.left-out", { count })}` : saved;
}

/** A row needs both ends or neither. */
function row(ends) {
  const field = (side, value) => {
    const placeholder = say(`write.${side}`);
    const look = { placeholder, dir: "auto", "aria-label": placeholder };
    return html("input", { value, maxlength: LONGEST_END, ...look });
  };
  const fields = [field("left", ends[0]), field("right", ends[1])];
  const remove = signButton("cross", say("remove"), () => item.remove());
  const item = html("li", {}, html("div", { class: "spectrum" }, ...fields), remove);
  item.oninput = () => {
    const isUsed = fields.some(({ value }) => value.trim());
    for (const each of fields) each.required = isUsed;
  };
  return item;
}
