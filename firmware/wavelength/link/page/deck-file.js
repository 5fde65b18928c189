// One file on its way to being a deck: what became of it, and the questions that it raises.

import { button, byId, html } from "./dom.js";
import { addDeck, deleteDeck, listDecks } from "./shelf.js";

export class DeckFile {
  report;
  #form;
  #file;
  #enoughBytes;
  #say;
  #word;
  #isEnglish;
  #onChange;
  #wasRead = false;
  #addedAs = null;

  /**
   * `onChange` is called whenever the list of decks may have changed.
   * `say(key, values)` gives the page's own words for each key that starts with "file.".
   * `word(answer)` puts the server's answer into words.
   * Unless `isEnglish`, the server's own words follow as details.
   */
  constructor(file, { enough_bytes, encodings }, onChange, { say, word, isEnglish = true }) {
    this.report = blankReport(say);
    this.#form = this.#part("form");
    this.#file = file;
    this.#enoughBytes = enough_bytes;
    this.#say = say;
    this.#word = word;
    this.#isEnglish = isEnglish;
    this.#onChange = onChange;
    for (const [value, name] of Object.entries(encodings)) {
      this.#field("encoding").append(html("option", { value }, isEnglish ? name : value));
    }
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.add();
    };
    this.#part("h3").textContent = file.name;
    this.#show({ message: say("file.waiting") });
  }

  async add({ mayReplace = false } = {}) {
    this.#show({ message: this.#say("file.reading") });
    const bytes = await this.#read();
    if (!bytes) return;
    const choices = { ...Object.fromEntries(new FormData(this.#form)), file: this.#file.name };
    // What was made of this very file a moment ago is replaced without asking.
    const isSecondTry = choices.name === this.#addedAs;
    if (mayReplace || isSecondTry) choices.replace = "yes";
    const answer = await addDeck(bytes, choices);
    if (answer.ok) await this.#noteAdded(answer.name);
    await this.#onChange();
    const shown = { ...answer, message: this.#word(answer), notes: this.#notesOn(answer) };
    this.#show(shown, this.#questionAbout(answer));
    this.#offerChoices(answer);
  }

  async #read() {
    try {
      // Only what is too large is sliced: Firefox would cut an edited file at its old length.
      const isTooLarge = this.#file.size > this.#enoughBytes;
      const part = isTooLarge ? this.#file.slice(0, this.#enoughBytes) : this.#file;
      const bytes = await part.arrayBuffer();
      this.#wasRead = true;
      return bytes;
    } catch {
      const pick = () => byId("deck-file").click();
      const again = button(this.#say("file.again"), pick, "strong");
      if (this.#wasRead) this.#show({ ok: false, message: this.#say("file.changed") }, [again]);
      else this.#show({ ok: false, message: this.#say("file.unreadable") });
      return null;
    }
  }

  async #noteAdded(name) {
    // A new name renames the deck. On some drives a change of case alone leaves one file.
    const isRenamed = this.#addedAs && this.#addedAs.toLowerCase() !== name.toLowerCase();
    if (isRenamed) await deleteDeck(this.#addedAs);
    this.#addedAs = this.#field("name").value = this.report.dataset.deck = name;
  }

  #notesOn({ problem, option, message, warnings = [] }) {
    const hasMoreToSay = !this.#isEnglish && problem && option !== "replace";
    return hasMoreToSay ? [message] : warnings;
  }

  #questionAbout({ option, words_in_doubt: words = [], spellings }) {
    if (option === "replace") {
      const overwrite = () => this.add({ mayReplace: true });
      const replace = button(this.#say("file.replace"), overwrite, "strong");
      const keepBoth = button(this.#say("file.both"), () => this.#keepBoth());
      return [html("div", { class: "row" }, replace, keepBoth)];
    }
    if (!words.length) return [];
    const yes = button(this.#say("file.yes"), () => this.#ask([]), "strong");
    const others = spellings.filter((other) => other.words.some((word) => !words.includes(word)));
    const no = button(this.#say("file.no"), () => this.#offerSpellings(others));
    return [
      html("p", {}, this.#say("file.doubt")),
      html("p", { class: "words" }, ...words.map((word) => html("bdi", {}, word))),
      html("div", { class: "row" }, yes, no),
    ];
  }

  #offerSpellings(spellings) {
    const choices = spellings.map(({ encoding, name, words }) => {
      const choice = button(html("bdi", {}, words.join(", ")), () => {
        this.#field("encoding").value = encoding;
        this.add();
      });
      choice.append(html("small", {}, this.#isEnglish ? name : encoding));
      return choice;
    });
    this.#ask([
      html("p", {}, this.#say("file.spelling")),
      html("div", { class: "spellings" }, ...choices),
    ]);
    choices[0]?.focus();
  }

  async #keepBoth() {
    const { names = [] } = await listDecks();
    const stem = this.#field("name").value || this.#file.name.replace(/\.[^.]*$/, "");
    let number = 2;
    while (names.includes(`${stem} ${number}`)) number++;
    this.#field("name").value = `${stem} ${number}`;
    await this.add();
  }

  /** Opens the form at the field that would settle a refusal. */
  #offerChoices({ ok, option, example }) {
    const field = this.#field(option);
    this.#part("details").hidden = false;
    this.#part("details").open = !ok && option !== "replace" && (field || this.#hasChoices);
    for (const other of this.#form.elements) other.ariaInvalid = other === field;
    if (!field || !example) return;
    field.placeholder = this.#say("file.example", { example: example.replace(/^"(.+)"$/, "$1") });
  }

  get #hasChoices() {
    return [...new FormData(this.#form).values()].some(Boolean);
  }

  #show({ ok, option, message, spectra = [], notes = [] }, question = []) {
    const row = (ends) => html("tr", {}, ...ends.map((end) => html("td", { dir: "auto" }, end)));
    this.report.dataset.ok = option === "replace" ? "maybe" : (ok ?? "");
    this.#part(".message").textContent = message;
    this.#part("table").replaceChildren(...spectra.map(row));
    const isLabelled = notes.length && !this.#isEnglish;
    this.#part("h4").textContent = isLabelled ? this.#say("file.details") : "";
    this.#part("ul").replaceChildren(...notes.map((text) => html("li", {}, text)));
    this.#part("details").hidden = true;
    this.#ask(question);
  }

  #ask(question) {
    this.#part(".question").replaceChildren(...question);
  }

  #part(selector) {
    return this.report.querySelector(selector);
  }

  #field(name) {
    return this.#form.elements.namedItem(name);
  }
}

function blankReport(say) {
  const field = (name, example) => {
    const placeholder = example ? say("file.example", { example }) : "";
    return html("label", {}, say(`file.${name}`), " ", html("input", { name, placeholder }));
  };
  const automatic = html("option", { value: "" }, say("file.automatic"));
  const encodings = html("select", { name: "encoding" }, automatic);
  const form = html(
    "form",
    { autocapitalize: "off", autocomplete: "off", spellcheck: false },
    field("name"),
    field("columns", "3,4"),
    field("part"),
    field("separator", "; / tab"),
    html("label", { class: "wide" }, say("file.encoding"), " ", encodings),
    html("button", { class: "plain strong wide" }, say("file.read")),
  );
  return html(
    "section",
    { class: "deck-report" },
    html("h3", {}),
    html("p", { class: "message", role: "status" }),
    html("div", { class: "question" }),
    html("table", {}),
    html("h4", {}),
    html("ul", { lang: "en" }),
    html("details", {}, html("summary", {}, say("file.options")), form),
  );
}
