// Puts one frame's picture in the pane, and makes its nodes answer to pointer and keyboard.
const SVG = "http://www.w3.org/2000/svg";
const LARGEST_ZOOM = 1.4; // For a tree that leaves room to spare.

// The picture is laid out for 16 pixels to the rem, and grows with the page's type.
const typeScale = () => parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

class Canvas {
  constructor(root, choose, canOpen) {
    this.canOpen = canOpen;
    this.box = root.querySelector(".canvas");
    this.tip = root.querySelector(".tip");
    const target = (event) => event.target.closest(".node, .crumb");
    this.box.onclick = (event) => target(event) && choose(target(event));
    this.box.onpointerover = (event) => this.describe(target(event));
    this.box.onpointerleave = (event) => event.pointerType === "mouse" && this.describe(null);
    this.box.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && this.describe(target(event)));
    this.box.addEventListener("focusout", () => this.describe(null));
    this.box.onkeydown = (event) => {
      if (event.key === "Enter" || event.key === " ") choose(event.target);
      else if (event.key.startsWith("Arrow")) this.neighbour(event.target, event.key)?.focus();
      else if (event.key === "Escape") return this.describe(null);
      else return;
      event.preventDefault();
    };
  }

  get nodes() {
    return [...this.svg.querySelectorAll(".node")];
  }

  // Up is the parent and down the first child. Left and right go along each level in turn.
  neighbour(node, key) {
    const nodes = this.nodes;
    if (key === "ArrowUp") return nodes.find((other) => other.id === `n${node.dataset.parent}`);
    if (key === "ArrowDown") return nodes.find((other) => `n${other.dataset.parent}` === node.id);
    return nodes[nodes.indexOf(node) + (key === "ArrowRight" ? 1 : -1)];
  }

  // Returns the picture that it replaces, if it had to draw a new one.
  show(frame, view) {
    const drawn = `${frame.view} ${frame.waiting}`;
    const [old, focused] = [this.svg, this.box.querySelector(":focus")];
    const changed = drawn !== this.drawn;
    if (changed) {
      this.drawn = drawn;
      this.draw(frame, view);
    }
    this.mark(frame);
    const same = focused?.dataset.next && this.svg.querySelector(`.node[data-next][data-node="${focused.dataset.node}"]`);
    if (changed && focused) (same || this.svg.querySelector(".node[tabindex='0']")).focus({ preventScroll: true });
    return changed ? old : undefined;
  }

  draw(frame, view) {
    this.size = view.size;
    this.svg = document.createElementNS(SVG, "svg");
    this.svg.innerHTML = view.svg;
    this.svg.setAttribute("viewBox", `0 0 ${view.size.join(" ")}`);
    this.svg.setAttribute("role", "group");
    this.svg.setAttribute("aria-label", "The tree. The arrow keys move between nodes, and Enter selects one.");
    this.keepStep(new Set(frame.waiting.map(String)));
    this.box.prepend(this.svg);
    this.fit();
    this.narrowWideText();
    this.describe(null);
  }

  // A view holds every step's faces and nodes. Only those of this step stay.
  keepStep(waiting) {
    for (const node of this.nodes) {
      const id = node.id.slice(1);
      if (waiting.has(node.dataset.parent)) {
        waiting.add(id);
        this.svg.querySelector(`#e${id}`).remove();
        node.remove();
        continue;
      }
      node.querySelector(waiting.has(id) ? ".after" : ".before")?.remove();
      node.dataset.about += ` ${node.querySelector("[data-says]").dataset.says}`;
      const hides = node.querySelector(".stack") || node.dataset.next;
      if (hides && this.canOpen(node)) node.dataset.about += " Select it to see them.";
    }
    for (const element of this.svg.querySelectorAll(".node, .crumb")) {
      element.setAttribute("role", "button");
      // The name starts with the visible text, so that voice control can select the node by it.
      for (const line of [...element.querySelectorAll("text")].slice(1)) line.before(" ");
      element.setAttribute("aria-label", `${element.textContent.trim()}. ${element.dataset.about}`);
      element.setAttribute("tabindex", 0);
    }
  }

  mark({ selected, lit }) {
    const nodes = this.nodes;
    const current = nodes.find((node) => node.id === `n${selected}`);
    for (const node of nodes) {
      node.classList.toggle("selected", node === current);
      node.setAttribute("aria-current", node === current);
      node.setAttribute("tabindex", node === (current ?? nodes[0]) ? 0 : -1);
    }
    if (!lit) return;
    this.svg.classList.toggle("following", lit.length > 0);
    for (const element of this.svg.querySelectorAll(".node, .edge")) {
      element.classList.toggle("lit", lit.includes(Number(element.id.slice(1))));
    }
  }

  fit() {
    if (!this.svg) return;
    const [width, height] = this.size;
    const scale = Math.min(this.box.clientWidth / width, this.box.clientHeight / height, LARGEST_ZOOM * typeScale());
    Object.assign(this.svg.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  }

  // The layout guessed each line's width. In a wider font, a line is narrowed rather than let out of its box.
  narrowWideText() {
    const wide = [...this.svg.querySelectorAll("text")].filter((text) => text.getComputedTextLength() > text.dataset.room);
    for (const text of wide) {
      text.setAttribute("textLength", text.dataset.room);
      text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
  }

  describe(element) {
    this.tip.hidden = !element;
    if (!element) return;
    this.tip.textContent = element.dataset.about;
    const [stage, box] = [this.tip.parentElement.getBoundingClientRect(), element.getBoundingClientRect()];
    const { offsetWidth: width, offsetHeight: height } = this.tip;
    const left = Math.max(4, Math.min(box.x + box.width / 2 - width / 2 - stage.x, stage.width - width - 6));
    const above = box.top - stage.y - height - 4;
    Object.assign(this.tip.style, { left: `${left}px`, top: `${above > -height / 2 ? above : box.bottom - stage.y + 4}px` });
  }
}
