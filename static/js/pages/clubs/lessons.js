// A child whose device is signed in is taken to the lesson.

import { find } from "../../lib/dom.js";
import { submit } from "../../lib/requests.js";

let isAsking = false;

/** Only while somebody can see the page: a tablet that was left at home must not take a seat. */
async function goToLesson() {
  const form = document.querySelector("form[data-lesson]");
  if (!(form instanceof HTMLFormElement) || document.hidden || isAsking) return;
  isAsking = true;
  const answer = await submit(form.action, {}, find("[name=csrfmiddlewaretoken]", form).getAttribute("value") ?? "");
  if (answer.ok) location.replace(answer.url);
  else isAsking = false;
}

document.addEventListener("visibilitychange", goToLesson);
goToLesson();
