// The whole tree as a strip: width is rows and down is depth. A frame marks the part on view.
class Strip {
  constructor(root, goTo) {
    this.box = root.querySelector(".strip");
    this.canvas = this.box.querySelector("canvas");
    this.canvas.onclick = ({ offsetX, offsetY }) => {
      const [x, y] = [offsetX / this.canvas.clientWidth, offsetY / this.canvas.clientHeight];
      const over = this.cells.filter((cell) => cell.left <= x && x <= cell.left + cell.width && this.top(cell.depth) <= y);
      if (over.length) goTo(over.map((cell) => cell.node));
    };
  }

  update(strip) {
    this.box.hidden = !strip;
    if (!strip) return;
    this.cells = strip.cells.map(([node, left, width, depth, colour, strength, step]) => ({ node, left, width, depth, colour, strength, step }));
    this.levels = this.cells.at(-1).depth + 1;
    this.box.style.height = `${strip.height / 16}rem`;
    this.box.querySelector("span").textContent = `${strip.caption}. Click to go there.`;
    this.canvas.setAttribute("aria-label", `${strip.caption}. Selecting a folded node in the tree opens it.`);
  }

  // From 0 to 1. The first levels, which hold the most rows, get the most height.
  top(depth) {
    return Math.log1p(Math.min(depth, this.levels) / 3) / Math.log1p(this.levels / 3);
  }

  draw(frame, view) {
    if (this.box.hidden || !view.span) return;
    const width = (this.canvas.width = this.canvas.clientWidth * devicePixelRatio);
    const height = (this.canvas.height = this.canvas.clientHeight * devicePixelRatio);
    const pen = this.canvas.getContext("2d");
    for (const cell of this.cells) {
      const [left, right] = [cell.left, cell.left + cell.width].map((x) => Math.round(x * width));
      const box = [left, Math.round(this.top(cell.depth) * height), right - left, height];
      pen.clearRect(box[0] - (box[2] > 8 ? 1 : 0), box[1], box[2] + (box[2] > 8 ? 1 : 0), height);
      pen.globalAlpha = cell.strength * (frame.step !== null && cell.step > frame.step ? 0.55 : 1);
      pen.fillStyle = cell.colour;
      pen.fillRect(...box);
    }
    const [left, share, firstLevel, endLevel] = view.span;
    const line = 2 * devicePixelRatio;
    const across = Math.max(share * width - line, 2 * line);
    const top = Math.min(this.top(firstLevel) * height, height - 3 * line);
    Object.assign(pen, { globalAlpha: 1, lineWidth: line, strokeStyle: getComputedStyle(this.canvas).color });
    const down = Math.max(this.top(endLevel) * height - top - line, 2 * line);
    pen.strokeRect(Math.min(left * width, width - across - line) + line / 2, top + line / 2, across, down);
  }
}
