// Sets data-activity on <html> to "busy" or "idle". Idle means that every input has been sent to the server,
// answered, drawn and saved. Browser tests wait for it, and so does a click that follows an edit in a grid.

// Milliseconds. Streamlit debounces a grid by 150 and a slider by 200. Timers fire in the order in which
// they are due, so this one fires after those however slow the computer is.
const DEBOUNCE_DELAY = 220;
const REPLY_TIMEOUT = 15_000; // Milliseconds. Not every message gets a reply.
const INPUT_EVENTS = ["pointerdown", "pointerup", "keydown", "input", "paste", "resize"];
const GRID = "[data-testid=stDataFrame], #portal";
const LOADING_ELEMENTS = "[data-testid=stSkeleton], [data-testid=stVegaLiteChart]:not(:has(svg))";
const BUSY_VIEWER_ELEMENTS = ".canvas:empty, [aria-busy=true], .ghost, .drop";

function isRendering() {
  const viewers = [...document.querySelectorAll("[data-viewer]")];
  const isFinite = (animation) => animation.effect.getTiming().iterations !== Infinity;
  return (
    !document.querySelector("[data-test-script-state=notRunning]") ||
    document.querySelector(LOADING_ELEMENTS) ||
    viewers.some((viewer) => viewer.shadowRoot.querySelector(BUSY_VIEWER_ELEMENTS)) ||
    document.getAnimations().some((animation) => animation.playState === "running" && isFinite(animation))
  );
}

class ActivityMonitor {
  replyDeadline = 0;
  hasUnreportedEdit = false;
  heldClickTarget = null;
  mutations = new MutationObserver(() => this.markBusy());

  constructor() {
    for (const type of INPUT_EVENTS) addEventListener(type, (event) => this.handleInput(event), true);
    addEventListener("click", (event) => this.holdClick(event), true);
    this.observeSocket();
    this.markBusy();
  }

  // Streamlit has no state for a message that is sent and not yet answered.
  observeSocket() {
    const monitor = this;
    const send = WebSocket.prototype.send;
    const handleReply = () => {
      this.replyDeadline = 0;
      this.markBusy();
    };
    WebSocket.prototype.send = function (message) {
      for (const type of ["message", "close"]) this.addEventListener(type, handleReply);
      monitor.replyDeadline = Date.now() + REPLY_TIMEOUT;
      monitor.markBusy();
      send.call(this, message);
    };
  }

  handleInput(event) {
    if (event.target.closest?.(GRID) || document.querySelector("#portal textarea")) this.hasUnreportedEdit = true;
    this.markBusy();
    setTimeout(() => this.markBusy()); // Again after the event's other handlers, which start their own timers.
  }

  // A click that downloads the table or leaves the editor must not overtake the grid's debounced report.
  holdClick(event) {
    const target = event.target.closest?.("a, button, [role=tab]");
    if (!this.hasUnreportedEdit || !event.isTrusted || !target || target.closest(GRID)) return;
    event.preventDefault();
    event.stopPropagation();
    this.heldClickTarget = target;
    this.markBusy();
  }

  markBusy() {
    if (document.documentElement.dataset.activity !== "busy") {
      document.documentElement.dataset.activity = "busy";
      this.mutations.observe(document.body, { subtree: true, childList: true, characterData: true });
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.checkIdle(), DEBOUNCE_DELAY);
  }

  checkIdle() {
    if (Date.now() < this.replyDeadline || window.workStorage?.isBusy || isRendering()) return this.markBusy();
    this.hasUnreportedEdit = false;
    if (this.heldClickTarget) {
      this.heldClickTarget.click();
      this.heldClickTarget = null;
      return this.markBusy();
    }
    this.mutations.disconnect();
    document.documentElement.dataset.activity = "idle";
  }
}

export default function () {
  window.activityMonitor ??= new ActivityMonitor();
}
