// Fetches each file that the server has queued for this session, and saves it. See downloads.py.
const PNG_SCALE = 2;
const OBJECT_URL_LIFETIME = 60_000; // Milliseconds.

// The browser rasterizes the slide, with the visitor's own fonts and at no cost to the server.
async function convertToPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

async function saveFile({ url, name }) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Fetching ${name} failed with status ${response.status}.`);
  const blob = name.endsWith(".png") ? await convertToPng(await response.text()) : await response.blob();
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME);
}

export default function ({ data, setTriggerValue }) {
  // Every run lists a file until it is fetched, and this component may be mounted again in the meantime.
  window.requestedDownloadUrls ??= new Set();
  for (const file of data.filter(({ url }) => !window.requestedDownloadUrls.has(url))) {
    window.requestedDownloadUrls.add(file.url);
    saveFile(file).catch(() => setTriggerValue("failure", file.name));
  }
}
