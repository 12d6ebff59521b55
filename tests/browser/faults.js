// Everything in a viewer that is cut off, overlaps or is too small, as a list of complaints.
(viewer) => {
  const faults = [], box = (element) => element.getBoundingClientRect();
  const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.25 * a.height;
  const all = (selector) => [...viewer.querySelectorAll(selector)];
  const pane = box(viewer.querySelector(".canvas") ?? viewer), texts = all("text");
  if (!all(".node").length) faults.push("no nodes");
  if (box(viewer).right > innerWidth + 1) faults.push("wider than the window");
  for (const element of all(".node, .crumb, text")) if (!inside(box(element), pane)) faults.push(`cut off: ${element.textContent}`);
  for (const text of all(".title, .caption, .folded")) {
    if (!inside(box(text), box(text.parentNode.querySelector(".frame")))) faults.push(`out of its box: ${text.textContent}`);
  }
  const frames = all(".frame");
  texts.forEach((text, place) => {
    if (text.getScreenCTM().a * parseFloat(getComputedStyle(text).fontSize) < 11.95) faults.push(`small: ${text.textContent}`);
    const others = [...texts.slice(place + 1), ...frames.filter((frame) => frame.parentNode !== text.parentNode)];
    if (others.some((other) => overlap(box(text), box(other)))) faults.push(`overlapped: ${text.textContent}`);
  });
  for (const element of all("p, b, .legend span, .strip span, .count").filter((element) => element.offsetParent)) {
    if (parseFloat(getComputedStyle(element).fontSize) < 12) faults.push(`small: ${element.textContent}`);
    if (!inside(box(element), box(element.parentNode))) faults.push(`overflows: ${element.textContent}`);
  }
  return faults;
}
