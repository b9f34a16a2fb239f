// Files in and out. Both travel inside calls as { name, data }, with the data in base64.

function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1).replace(/^data:$/, ""));
    reader.readAsDataURL(blob);
  });
}

const fromBase64 = (text) => new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);

/** A File as Python's `Upload` takes it or, with a message, null if it is past the limit. */
async function readFile(file) {
  if (file.size <= config.maxUpload) return { name: file.name, data: await toBase64(file) };
  studio.toast(
    `${file.name} is over the upload limit of ${config.maxUpload / 2 ** 20} MB. The command line reads larger files.`,
    "bad",
  );
  return null;
}

/** A button that asks for a file, and passes `onUpload` each one chosen, read and ready for a call. */
function uploadButton(label, onUpload, { accept, multiple, ...options } = {}) {
  const input = h("input", { type: "file", hidden: true, accept, multiple, "aria-label": `${label}: file` });
  input.addEventListener("change", async () => {
    const files = [...input.files];
    input.value = "";
    for (const file of files) {
      const upload = await readFile(file);
      if (upload) await onUpload(upload, file);
    }
  });
  return h(
    "span",
    { class: "sg-upload" },
    button(label, () => input.click(), { icon: "upload", text: true, ...options }),
    input,
  );
}

/** Save what Python's `download` made, or { name, text }. */
function save({ name, data, text }) {
  const href = URL.createObjectURL(text === undefined ? fromBase64(data) : new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
