// Speaks to the guest: a passing notice, a refusal, or a question.

import { byId, html } from "./dom.js";
import { isEnglish, knows, say } from "./words.js";

const SHOWN_MS = { least: 4000, perLetter: 60 };

let timer = null;

export function tell(text, { isBad = false } = {}) {
  const toast = byId("toast");
  toast.textContent = text;
  toast.classList.toggle("bad", isBad);
  clearTimeout(timer);
  timer = setTimeout(() => tell(""), SHOWN_MS.least + SHOWN_MS.perLetter * text.length);
  if (!text) clearTimeout(timer);
}

/** Why something failed. The server's `message` says more than the page can, but in English. */
export function reasonFor({ refusal, problem, option, message }) {
  if (knows(`refusal.${refusal}`)) return say(`refusal.${refusal}`);
  if (isEnglish() && message) return message;
  if (!knows(`problem.${problem}`)) return say("refusal.other");
  const field = knows(`file.${option}`) ? say(`file.${option}`) : "";
  return say(`problem.${problem}`, { field });
}

/** Tells why, and then the server's own words if they add to that. */
export function tellRefusal(answer) {
  const addsToIt = answer.message && !answer.refusal && !isEnglish();
  tell(withDetails(reasonFor(answer), addsToIt ? [answer.message] : []), { isBad: true });
}

export function withDetails(text, details) {
  const label = details.length && !isEnglish() ? [`${say("file.details")}:`] : [];
  return [text, ...label, ...details].join(" ");
}

/** Gives the key of the answer that was chosen, or "" if the guest backs out. */
export function ask(question, ...answerKeys) {
  const dialog = byId("question");
  const answer = (key) => html("button", { value: key, class: "plain strong" }, say(key));
  const cancel = html("button", { value: "", class: "plain" }, say("cancel"));
  byId("question-text").textContent = question;
  byId("answers").replaceChildren(...answerKeys.map(answer), cancel);
  dialog.returnValue = "";
  dialog.showModal();
  cancel.focus();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
