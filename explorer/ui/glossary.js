// Lets every term on the page explain itself, on hover, tap or focus.
// Our own sentences get marked words. Streamlit's labels and the drawings are only read, as others own them.
const SENTENCES = ".say, .sums th:not([scope=row]), .sentence p";
const LABELS = "[data-testid=stWidgetLabel], [data-testid=stMetricLabel], [data-testid=stButtonGroup] button, svg text";
const MARK = "text-decoration: underline dotted color-mix(in srgb, currentColor 55%, transparent); text-underline-offset: 0.2em; cursor: help";
const GAP = 8;

class Glossary {
  constructor(terms) {
    this.terms = terms;
    this.pattern = new RegExp(`(?<![\\p{L}\\p{N}_\\-])(?:${terms.map((term) => `(${term.pattern})`).join("|")})(?![\\p{L}\\p{N}_])`, "gu");
    this.tip = document.body.appendChild(Object.assign(document.createElement("div"), { id: "glossary-tip", hidden: true }));
    this.tip.setAttribute("aria-hidden", "true"); // A marked word carries its meaning for screen readers.
    this.watched = new WeakSet();
    this.watch(document.body);
    // A viewer's sentence is in a shadow root, which no observer of the page can see into.
    const watchViewers = () => document.querySelectorAll("[data-viewer]").forEach((host) => this.watch(host.shadowRoot));
    new MutationObserver(watchViewers).observe(document.body, { subtree: true, attributeFilter: ["data-viewer"] });
    watchViewers();
  }

  termsIn(text) {
    return [...text.matchAll(this.pattern)].map((match) => ({ match, term: this.terms[match.slice(1).findIndex(Boolean)] }));
  }

  watch(root) {
    if (this.watched.has(root)) return;
    this.watched.add(root);
    // A move within a shadow root is not heard outside it.
    for (const event of ["pointerover", "focusin", "click"]) root.addEventListener(event, (each) => this.explain(each), true);
    for (const event of ["focusout", "scroll", "keydown"]) root.addEventListener(event, () => (this.tip.hidden = true), true);
    const markAll = () => root.querySelectorAll(SENTENCES).forEach((sentence) => sentence.querySelector(".term") || this.mark(sentence));
    new MutationObserver(markAll).observe(root, { childList: true, subtree: true });
    markAll();
  }

  // Each term is marked once in a sentence.
  mark(sentence) {
    const marked = new Set();
    for (const text of [...sentence.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE)) {
      const firsts = this.termsIn(text.data).filter(({ term }) => !marked.has(term) && marked.add(term));
      for (const { match, term } of firsts.reverse()) {
        const word = text.splitText(match.index);
        word.splitText(match[0].length);
        const mark = Object.assign(document.createElement("span"), { className: "term", tabIndex: 0, style: MARK });
        mark.setAttribute("aria-description", term.meaning);
        word.replaceWith(mark);
        mark.append(word);
      }
    }
  }

  explain(event) {
    const element = event.composedPath()[0];
    const owner = element.closest?.(`.term, ${LABELS}`);
    // After a click on a control, its explanation would only be in the way.
    const isWanted = owner && (event.type === "pointerover" || owner.matches(".term, svg text, :focus-visible, [data-testid$=Label]"));
    const meaning = isWanted && (owner.getAttribute("aria-description") ?? this.termsIn(owner.textContent)[0]?.term.meaning);
    this.tip.hidden = !meaning;
    if (!meaning) return;
    this.tip.textContent = meaning;
    const [word, tip] = [owner.getBoundingClientRect(), this.tip.getBoundingClientRect()];
    const left = Math.min(Math.max(word.left + word.width / 2 - tip.width / 2, GAP), innerWidth - tip.width - GAP);
    const top = word.top > tip.height + 2 * GAP ? word.top - tip.height - GAP : word.bottom + GAP;
    this.tip.style.translate = `${left}px ${top}px`;
  }
}

export default function ({ data }) {
  window[Symbol.for("glossary")] ??= new Glossary(data);
}
