// The motion from one picture to the next: rows pour down a new split, and flow back up one that goes.
const DURATION = 700; // Milliseconds.
const DROPS = 40; // Stand for all the rows of a table too large to show each one.
const MOST_POURED = 12; // Branches. When more than that come or go at once, they only unfold or fold.

const centre = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
};
const nodesByKey = (svg) => new Map([...svg.querySelectorAll(".node")].map((node) => [node.dataset.key, node]));
const parentOf = (node) => node.ownerSVGElement.querySelector(`#n${node.dataset.parent}`);
const edgeInto = (node) => node.ownerSVGElement.querySelector(`#e${node.id.slice(1)}`);
const frameCentre = (node) => centre(node.querySelector(".frame"));

class Motion {
  running = [];
  leftovers = [];

  get wanted() {
    return !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  // Jump to the end, so that a new step never waits for the last one.
  stop() {
    for (const animation of this.running.splice(0)) animation.cancel();
    for (const element of this.leftovers.splice(0)) element.remove();
    clearTimeout(this.timer);
  }

  animate(element, keyframes, options = {}) {
    this.running.push(element.animate(keyframes, { duration: DURATION, easing: "ease-in-out", fill: "both", ...options }));
  }

  endAfter(time) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.stop(), time);
  }

  between(old, svg) {
    const [before, after] = [nodesByKey(old), nodesByKey(svg)];
    const kept = (node) => before.has(node?.dataset.key) && after.has(node.dataset.key);
    if (!this.wanted || ![...after.values()].some(kept)) return old.remove();

    const arriving = [...after.values()].filter((node) => !kept(node));
    const leaving = [...before.values()].filter((node) => !kept(node));
    const poured = (nodes) => (nodes.length <= MOST_POURED ? nodes.filter((node) => kept(parentOf(node))) : []);
    // Measure everything before anything moves.
    const drops = [
      ...poured(arriving).flatMap((node) => this.dropsInto(node, "normal")),
      ...poured(leaving).flatMap((node) => this.dropsInto(node, "reverse")),
    ];
    const slides = [...after.values()].filter(kept).map((node) => [node, this.shift(node, before.get(node.dataset.key))]);
    const folds = leaving.map((node) => {
      let above = parentOf(node);
      while (above && !kept(above)) above = parentOf(above);
      return [node, above ? this.shift(node, after.get(above.dataset.key)) : "0px 0px"];
    });

    const moved = slides.some(([, shift]) => shift !== "0px 0px");
    for (const [node, shift] of slides) {
      if (!moved) break;
      this.animate(node, { translate: [shift, "0px 0px"] }, { duration: DURATION / 2 });
      if (edgeInto(node)) this.animate(edgeInto(node), { opacity: [0, 0, 1] }, { duration: DURATION / 2 });
    }
    for (const node of arriving) this.appear(node);
    this.foldAway(old, folds, [...before.values()].filter(kept));
    for (const start of drops) start();
    this.endAfter(DURATION + 50);
  }

  // From one node to another, in the first one's units.
  shift(from, to) {
    const [start, end, scale] = [frameCentre(from), frameCentre(to), from.getScreenCTM().a];
    return `${Math.round((end.x - start.x) / scale)}px ${Math.round((end.y - start.y) / scale)}px`;
  }

  appear(node) {
    this.animate(node, { opacity: [0, 0, 1], offset: [0, 0.5, 1] });
    const clipPath = ["inset(0 -4px 100%)", "inset(0 -4px 0)"];
    if (edgeInto(node)) this.animate(edgeInto(node), { clipPath }, { duration: DURATION * 0.6 });
  }

  // What has gone stays for a moment as a ghost, which is no longer part of the tree.
  foldAway(old, folds, kept) {
    for (const [node, shift] of folds) {
      this.animate(node, { translate: ["0px 0px", shift], opacity: [1, 0.1, 0] });
      if (edgeInto(node)) this.animate(edgeInto(node), { clipPath: ["inset(0 -4px 0)", "inset(0 -4px 100%)"], opacity: [1, 0] });
    }
    for (const element of [...kept.map(edgeInto), ...kept, ...old.querySelectorAll(".crumb")]) element?.remove();
    for (const element of old.querySelectorAll(".node, .edge")) {
      for (const name of ["id", "class", "tabindex", "role"]) element.removeAttribute(name);
    }
    old.classList.add("ghost");
    old.setAttribute("aria-hidden", true);
    this.leftovers.push(old);
  }

  // Each row's own dot if it has one, and otherwise a share of the drops for each stripe of the ribbon.
  dropsInto(node, direction) {
    const [parent, edge, svg] = [parentOf(node), edgeInto(node), node.ownerSVGElement];
    const toPicture = svg.getScreenCTM().inverse();
    const local = (point) => new DOMPoint(point.x, point.y).matrixTransform(toPicture);
    const way = this.along(edge, svg);
    let drops = [...node.querySelectorAll("[data-row]")].map((dot) => ({
      shape: dot.getAttribute("d"),
      colour: dot.getAttribute("fill"),
      from: local(centre(parent.querySelector(`[data-row="${dot.dataset.row}"]`) ?? parent)),
      to: local(centre(dot)),
    }));
    if (!drops.length) {
      const ends = { from: local(frameCentre(parent)), to: local(frameCentre(node)) };
      drops = [...edge.querySelectorAll(".stripe")].flatMap((stripe) =>
        Array(Math.round(stripe.dataset.share * DROPS)).fill({ ...ends, colour: stripe.getAttribute("fill") }));
    }
    return drops.map((drop, place) => () => {
      const sideways = ((place * 5) % 9) - 4;
      const points = [drop.from, ...way.map(({ x, y }) => ({ x: x + sideways, y })), drop.to];
      const delay = (DURATION * 0.3 * ((place * 7) % drops.length)) / drops.length;
      this.fly(svg, drop, points, { direction, delay, duration: DURATION * 0.7 });
    });
  }

  // Points down the middle of a ribbon, in the picture's units.
  along(edge, svg) {
    const middle = edge.querySelector(".middle");
    const toPicture = svg.getScreenCTM().inverse().multiply(middle.getScreenCTM());
    const point = (share) => DOMPoint.fromPoint(middle.getPointAtLength(share * middle.getTotalLength()));
    return [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) => point(share).matrixTransform(toPicture));
  }

  fly(svg, { shape, colour }, points, options) {
    const drop = document.createElementNS(SVG, "path");
    drop.setAttribute("class", "drop");
    drop.setAttribute("d", shape ?? "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0");
    drop.setAttribute("fill", colour);
    drop.setAttribute("pointer-events", "none");
    svg.append(drop);
    this.leftovers.push(drop);
    const translate = points.map(({ x, y }) => `${x}px ${y}px`);
    this.animate(drop, { translate, ...(shape ? {} : { opacity: [0, 1, 1, 1, 1, 0] }) }, options);
  }

  // A predicted row goes from the top of the picture to each node where it ends.
  followRow(svg) {
    const lit = [...svg.querySelectorAll(".node.lit")];
    if (!this.wanted || lit.length < 2) return;
    const toPicture = svg.getScreenCTM().inverse();
    const middleOf = (node) => DOMPoint.fromPoint(frameCentre(node)).matrixTransform(toPicture);
    const row = { shape: "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0", colour: "#7C62E3" };
    for (const end of lit.filter((node) => !lit.some((other) => parentOf(other) === node))) {
      const points = [middleOf(end)];
      for (let node = end; parentOf(node); node = parentOf(node)) {
        points.unshift(middleOf(parentOf(node)), ...this.along(edgeInto(node), svg));
      }
      this.fly(svg, row, points, { duration: DURATION * 1.6 });
    }
    this.endAfter(DURATION * 1.6);
  }
}
