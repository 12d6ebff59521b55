// Shows frames, and steps between those that it holds without asking anyone.
//
// Its host gives it data from `viewer_data`, and these functions:
//   paneFor([width, height])      says which size of picture suits a pane;
//   resized([width, height])      is asked for data of that size;
//   moved({serial, from, moves})  hears where the visitor is: at frame `from`, and then these further moves,
//                                 whose frames the viewer lacks. Data that answers it has `answers: serial`;
//   shown(frame)                  if there is one, hears of each frame as it appears.
const PLAY_DELAY = 1800; // Milliseconds.
const PANE_STEP = 10; // Pixels. A smaller change of size needs no new layout.
const KEPT_FRAMES = 60;

class Viewer {
  serial = 0;
  pending = [];
  held = [];

  constructor(root, host) {
    Object.assign(this, { root, host, motion: new Motion() });
    this.canvas = new Canvas(root, (element) => this.choose(element), (element) => this.canOpen(element));
    this.strip = new Strip(root, (lineage) => this.goTo(lineage, "reveal"));
    for (const button of root.querySelectorAll("[data-move]")) button.onclick = () => this.press(button.dataset.move);
    root.querySelector(".play").onclick = () => this.play(!this.playing);
    root.querySelector(".present").onclick = () => this.present(!this.presenting);
    this.listening = new AbortController();
    const options = { capture: true, signal: this.listening.signal }; // Before a focused control takes the key.
    document.addEventListener("keydown", (event) => this.onKey(event), options);
    document.addEventListener("pointerdown", () => (this.tabbed = false), options);
    this.resizes = new ResizeObserver(() => this.resized());
    this.resizes.observe(root.querySelector(".pane"));
  }

  close() {
    if (this.presenting) this.present(false);
    clearTimeout(this.playTimer);
    clearTimeout(this.resizeTimer);
    this.listening.abort();
    this.resizes.disconnect();
  }

  update(data) {
    const sameTree = this.data && data.subject === this.data.subject;
    const reusable = sameTree && `${data.pane}` === `${this.data.pane}` && Object.keys(this.frames).length < KEPT_FRAMES;
    const behind = sameTree && data.answers < this.serial; // The visitor has moved on since this was made.
    this.data = data;
    this.frames = { ...(reusable && this.frames), ...data.frames };
    // The host may leave out the parts that the last message said were held here.
    const parts = { ...this.parts, ...data.parts };
    const needed = [data.strip, ...Object.values(this.frames).map((frame) => frame.view), ...(behind ? this.held : [])];
    this.parts = Object.fromEntries(needed.filter((key) => key in parts).map((key) => [key, parts[key]]));
    for (const frame of Object.values(this.frames)) if (!this.parts[frame.view]) delete this.frames[frame.id];
    if (!this.frames[data.current]) return this.tell(data.current); // It was meant for an earlier viewer.
    if (!sameTree) this.play(false);
    this.showLegend(data.heading, data.legend);
    this.strip.update(this.parts[data.strip]);
    if (!behind) {
      this.pending = [];
      this.show(this.frames[data.current]);
    } else if (this.showsAnOldPane && this.frames[this.frame.id]) {
      this.show(this.frames[this.frame.id]);
    }
    while (this.frames[this.frame.moves[this.pending[0]]]) this.show(this.frames[this.frame.moves[this.pending.shift()]]);
    this.checkPane();
  }

  get showsAnOldPane() {
    return this.shownPane !== `${this.data.pane}`;
  }

  show(frame) {
    const [before, view, refitted] = [this.frame, this.parts[frame.view], this.showsAnOldPane];
    Object.assign(this, { frame, view, shownPane: `${this.data.pane}` });
    this.showControls();
    const rowChanged = `${frame.lit}` !== `${before?.lit}`;
    if (rowChanged || `${frame.view} ${frame.waiting}` !== this.canvas.drawn) this.motion.stop();
    const old = this.canvas.show(frame, view);
    if (old && (frame.lit.length || refitted)) old.remove();
    else if (old) this.motion.between(old, this.canvas.svg);
    if (rowChanged || old) this.motion.followRow(this.canvas.svg);
    this.strip.draw(frame, view);
    this.host.shown?.(frame);
  }

  showControls() {
    const { step, sentence, tone, moves } = this.frame;
    for (const part of this.root.querySelectorAll(".controls, .sentence")) part.hidden = step === null;
    if (step === null) return;
    // A button that is merely marked as disabled keeps the keyboard's focus.
    for (const button of this.root.querySelectorAll("[data-move]")) button.ariaDisabled = !(button.dataset.move in moves);
    this.root.querySelector(".play").ariaDisabled = !this.canPlay;
    this.root.querySelector(".count").textContent = `Step ${step.toLocaleString("en")} of ${this.data.total.toLocaleString("en")}`;
    const line = this.root.querySelector(".sentence p");
    if (line.textContent === sentence) return;
    Object.assign(line, { textContent: sentence, className: tone });
    this.fitSentence();
    // The button that made a guess has gone, and on a phone it was far below its verdict.
    if (tone && this.wasAsking) this.root.querySelector("[data-move=next]").focus();
    this.wasAsking = this.data.guessing && !("next" in moves);
  }

  fitSentence() {
    const line = this.root.querySelector(".sentence p");
    line.parentElement.style.height = "";
    for (const size of [1.25, 1.12, 1, 0.9, 0.8]) {
      line.style.fontSize = `${size}rem`;
      if (line.offsetHeight <= line.parentElement.clientHeight) return;
    }
    line.parentElement.style.height = "auto";
  }

  showLegend(heading, legend) {
    const box = this.root.querySelector(".legend");
    const content = JSON.stringify([heading, legend]);
    if (content === this.legend) return;
    this.legend = content;
    const element = (tag, ...children) => {
      const made = document.createElement(tag);
      made.append(...children);
      return made;
    };
    const entries = (legend.classes ?? []).map(({ name, colour, shape }) => {
      const entry = element("span", name);
      entry.insertAdjacentHTML("afterbegin", `<svg viewBox="-6 -6 12 12"><path d="M0 0${shape}" fill="${colour}"/></svg>`);
      return entry;
    });
    if (legend.rest) entries.push(element("span", legend.rest));
    if (legend.scale) {
      entries.push(element("span", legend.low, element("i"), legend.high));
      entries[0].querySelector("i").style.background = `linear-gradient(to right, ${legend.scale})`;
    }
    box.replaceChildren(element("b", heading), element("div", ...entries));
  }

  resized() {
    if (!this.frame) return;
    this.canvas.fit();
    this.strip.draw(this.frame, this.view);
    if (this.frame.step !== null) this.fitSentence();
    this.checkPane();
  }

  checkPane() {
    const { clientWidth, clientHeight } = this.root.querySelector(".pane");
    const pane = [clientWidth, clientHeight].map((size) => Math.floor(size / typeScale() / PANE_STEP) * PANE_STEP);
    clearTimeout(this.resizeTimer);
    const wanted = this.host.paneFor(pane);
    const waits = clientWidth > 0 && `${wanted}` !== `${this.data.pane}`;
    this.root.querySelector(".stage").ariaBusy = waits || this.showsAnOldPane || this.pending.length > 0;
    if (waits) this.resizeTimer = setTimeout(() => this.host.resized(wanted), 60);
  }

  press(move) {
    this.play(false);
    this.move(move);
  }

  move(move) {
    const isStep = typeof move === "string";
    if (isStep && !this.pending.length && !(move in this.frame.moves)) return;
    const known = !this.pending.length && this.frames[isStep ? this.frame.moves[move] : move.frame];
    if (known) this.show(known);
    else this.pending.push(move);
    this.tell(this.frame.id);
    this.checkPane();
  }

  tell(from) {
    this.serial = Math.max(Date.now(), this.serial + 1, this.data.answers + 1);
    this.held = Object.keys(this.parts);
    this.host.moved({ serial: this.serial, from, moves: this.pending, held: this.held });
  }

  choose(element) {
    const { node, next } = element.dataset;
    if (next) return this.canOpen(element) && this.goTo([Number(node)], "page", Number(next));
    if (this.frame.selected !== null && !this.framesOfNodes) this.canvas.mark({ selected: node });
    this.goTo([Number(node)], element.matches(".crumb") ? "open" : "select");
  }

  // With no server behind the viewer, only some nodes have frames: for their steps, and in the finished tree.
  get framesOfNodes() {
    return this.data.framesOfNodes?.[this.frame.step === this.data.total ? "finished" : "growing"];
  }

  canOpen({ dataset }) {
    return !this.framesOfNodes || (!dataset.next && dataset.node in this.framesOfNodes);
  }

  // To the last of these nodes that can be reached.
  goTo(lineage, how, first = 0) {
    this.play(false);
    if (!this.framesOfNodes) return this.move({ how, node: lineage.at(-1), first });
    const frame = this.framesOfNodes[lineage.findLast((node) => node in this.framesOfNodes)];
    if (frame) this.move({ frame });
  }

  get canPlay() {
    return this.data.total > 0 && !this.data.guessing;
  }

  play(on) {
    clearTimeout(this.playTimer);
    this.playing = on && this.canPlay;
    this.root.querySelector(".play span").textContent = this.playing ? "Pause" : "Play";
    this.root.querySelector(".play path").setAttribute("d", this.playing ? "M5 3v10M11 3v10" : "M4 3l9 5l-9 5z");
    if (!this.playing) return;
    if (!this.pending.length) this.move("next" in this.frame.moves ? "next" : "first");
    this.playTimer = setTimeout(() => this.play("next" in this.frame.moves), PLAY_DELAY);
  }

  // The host's CSS says what the class "presenting" hides.
  present(on) {
    this.presenting = on;
    document.documentElement.classList.toggle("presenting", on);
    Object.assign(this.root.querySelector(".present"), { ariaPressed: on, textContent: on ? "Leave" : "Present" });
  }

  onKey(event) {
    const [target] = event.composedPath();
    if (event.key === "Tab") this.tabbed = true;
    if (event.key === "Escape" && this.presenting) this.present(false);
    if (event.key === "Enter" && !this.tabbed && target.matches?.("input[type=number]")) {
      setTimeout(() => target.blur()); // The number is in, so the arrow keys may step again.
    }
    // A presenter's clicker sends Page Down and Page Up.
    const keys = { ArrowLeft: "back", ArrowRight: "next", ...(this.presenting && { PageUp: "back", PageDown: "next" }) };
    if (!keys[event.key] || this.frame.step === null || event.altKey || event.metaKey) return;
    // A control that was only clicked gives the arrows up. One that was reached with Tab keeps them.
    const editing = "input:not([type=checkbox], [aria-expanded=false]), textarea, canvas, [role=slider], [role=dialog]";
    if (target.closest?.(editing) || (this.tabbed && target.closest?.("[role=tab], [role=radio], .node"))) return;
    event.preventDefault();
    event.stopPropagation();
    this.press(keys[event.key]);
  }
}
