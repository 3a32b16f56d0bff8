// Keeps a browser's automatic translation off the names, codes and faces in the server's HTML, whenever it arrives.

// Whatever somebody has typed is shown in a <bdi>.
const VERBATIM = ":is(bdi, code, .code, select[name=name], textarea[dir=auto]):not([translate])";

/** @param {Element} part */
function protect(part) {
  if (part.matches(VERBATIM)) part.setAttribute("translate", "no");
  for (const each of part.querySelectorAll(VERBATIM)) each.setAttribute("translate", "no");
}

protect(document.body);
new MutationObserver((changes) => {
  for (const { addedNodes } of changes) {
    for (const node of addedNodes) if (node instanceof Element) protect(node);
  }
}).observe(document.body, { childList: true, subtree: true });
