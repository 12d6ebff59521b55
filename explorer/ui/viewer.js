// Joins the viewer to Streamlit. This follows the viewer's own scripts, in one module.
const mounted = new WeakMap();

// Grow's tabs sit at the foot of the screen, where a click would seem to do nothing.
function bringTabIntoView(event) {
  const tab = event.target.closest("[role=tab]");
  const below = tab ? tab.getBoundingClientRect().top - innerHeight * 0.55 : 0;
  // Not smooth: Streamlit calls scrollIntoView on the selected tab, which would cancel a scroll in progress.
  if (below > 0) tab.closest("[data-testid=stMain]").scrollBy(0, below);
}

export default function ({ parentElement, data, setStateValue }) {
  if (!mounted.has(parentElement)) {
    const viewer = new Viewer(parentElement, {
      paneFor: (pane) => pane.map((size, axis) => Math.min(Math.max(size, data.smallestPane[axis]), data.largestPane[axis])),
      resized: (pane) => setStateValue("pane", pane),
      moved: (message) => setStateValue("message", { ...message, subject: viewer.data.subject }),
    });
    if ("guessing" in data) {
      document.addEventListener("click", bringTabIntoView, { capture: true, signal: viewer.listening.signal });
    }
    parentElement.host.dataset.viewer = ""; // So that the glossary finds its sentence.
    mounted.set(parentElement, viewer);
  }
  mounted.get(parentElement).update(data);
  return () => {
    mounted.get(parentElement)?.close();
    mounted.delete(parentElement);
  };
}
