// The language chooser stands last on its page, so it would unfold out of sight.

for (const chooser of document.querySelectorAll(".languages details")) {
  chooser.querySelector("summary")?.addEventListener("click", () => {
    requestAnimationFrame(() => chooser.scrollIntoView({ block: "nearest" }));
  });
}
