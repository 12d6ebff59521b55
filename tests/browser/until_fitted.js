async (viewer) => {
  const frame = () => new Promise(requestAnimationFrame), start = performance.now();
  for (let calm = 0; calm < 4; calm = viewer.querySelector("[aria-busy=true], .ghost, .drop") ? 0 : calm + 1) {
    if (performance.now() - start > 30000) throw new Error("The picture never came to rest.");
    await frame();
  }
}
