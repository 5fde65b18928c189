// The page's language: the guest's choice, else the phone's, else the box's.

import { byId, filledIn, html } from "./dom.js";
import { keep, recall } from "./kept.js";
import { IS_TV } from "./tv.js";

const CHOICE = IS_TV ? "tv language" : "language";
const MARKS = { say: null, label: "aria-label", hint: "placeholder" };

let words = null;

export const hasWords = () => words !== null;
export const knows = (key) => key in words;
export const say = (key, values) => filledIn(words[key], values);
export const language = () => document.documentElement.lang;
export const isEnglish = () => language() === "en";

/** Loads the words, tells the server which language the cards are wanted in, and calls `draw`. */
export function followLanguage(link, draw) {
  let chosen = recall(CHOICE);
  let told = null;
  let loading = Promise.resolve();

  async function update() {
    const { languages, language: ofBox } = link.view;
    const ofPhone = IS_TV ? [] : navigator.languages.map((tag) => tag.split("-")[0]);
    const wishes = [chosen, ...ofPhone, ofBox, "en"].filter(Boolean);
    const before = words;
    await loadFirst(languages ? wishes.filter((code) => code in languages) : wishes);
    if (languages) offer(languages);
    if (words !== before) draw();
    if (!link.isUp) told = null;
    else if (told !== language()) link.send("language", { code: (told = language()) });
  }

  // One at a time, so that a slow file cannot overtake a later choice.
  const queueUpdate = () => (loading = loading.then(update));
  link.watch("link language missed", () => {
    told = null;
    queueUpdate();
  });
  byId("language").onchange = ({ target }) => {
    chosen = target.value;
    keep(CHOICE, chosen);
    queueUpdate();
  };
}

async function loadFirst(codes) {
  for (const code of new Set(codes)) {
    if (words && code === language()) return;
    try {
      const response = await fetch(`words/${code}.json`);
      if (response.ok) return use(code, await response.json());
    } catch {
      return; // the link is down, and its return brings another try
    }
  }
}

function use(code, loaded) {
  words = loaded;
  document.documentElement.lang = code;
  for (const [mark, attribute] of Object.entries(MARKS)) {
    for (const element of document.querySelectorAll(`[data-${mark}]`)) {
      const text = say(element.dataset[mark]);
      if (attribute) element.setAttribute(attribute, text);
      else element.textContent = text;
    }
  }
}

function offer(languages) {
  const list = byId("language");
  const option = ([code, name]) => html("option", { value: code, lang: code }, name);
  if (!list.length) list.append(...Object.entries(languages).map(option));
  list.value = language();
}
