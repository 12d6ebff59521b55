// The tree and the Summary tab are a screen apart, so a button that leads from one to the other scrolls.
if (!window.scrollsBetweenTreeAndSummary) {
  window.scrollsBetweenTreeAndSummary = true;
  document.addEventListener("click", ({ target }) => {
    const page = document.querySelector("[data-testid=stMain]");
    if (target.closest?.(".st-key-rules button")) page.scrollTo(0, 0);
    if (target.closest?.(".st-key-to_summary button")) {
      const tab = [...page.querySelectorAll("[role=tab]")].find((each) => each.textContent === "Summary");
      const [header, start] = [document.querySelector("[data-testid=stHeader]"), performance.now()];
      // The page grows as the tab is drawn, and only then can it scroll so far.
      const follow = () => {
        page.scrollBy(0, tab.getBoundingClientRect().top - header.offsetHeight);
        const isDrawn = page.querySelector(".st-key-chart_progress");
        if (!isDrawn && performance.now() - start < 5000) requestAnimationFrame(follow);
      };
      follow();
    }
  });
}
