// Browsers provide navigator.clipboard only over HTTPS and on localhost. Streamlit's copy buttons call its
// writeText. Its grids read a paste from the event, but only if the object exists and cannot read.
async function writeText(text) {
  const setData = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", setData, true);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", setData, true);
  if (!isCopied) throw new Error('document.execCommand("copy") was refused.');
}

export default function () {
  navigator.clipboard ??= { writeText };
}
