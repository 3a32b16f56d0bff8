// Every ordinary form is sent once, however often it is tapped. Those with `data-then` look after themselves.

// A download, or a request that was lost, leaves the page in place.
const TRY_AGAIN_AFTER_MS = 10_000;
// These forms were filled in for one person, and must fail once somebody else has signed in.
const PERSONAL = /^\/(accounts|admin)\//;

/** @type {Map<EventTarget, number>} */
const sentAt = new Map();

/**
 * Signing in or out changes the token, so after Back the cookie is newer than the page.
 * @param {HTMLFormElement} form
 */
function renewToken(form) {
  const field = form.querySelector("[name=csrfmiddlewaretoken]");
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  const { pathname } = new URL(form.getAttribute("action") ?? "", location.href);
  if (field instanceof HTMLInputElement && token && !PERSONAL.test(pathname)) field.value = token;
}

// On the window, so that a page's own listeners have had their say.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post" || form.dataset.then) return;
  const button = event.submitter ?? form;
  if (event.timeStamp - (sentAt.get(button) ?? -Infinity) < TRY_AGAIN_AFTER_MS) return event.preventDefault();
  sentAt.set(button, event.timeStamp);
  renewToken(form);
  // A download leaves the page open, and the password must not wait there for the next person.
  if (form.querySelector("[data-forget]")) setTimeout(() => form.reset());
});

// Back can show the page just as it was left.
addEventListener("pageshow", (event) => event.persisted && sentAt.clear());
