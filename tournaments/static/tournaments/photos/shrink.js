// Shows the chosen photo, and shrinks it before it is sent: a phone's megabytes would hold up the hall's Wi-Fi.
// If the browser cannot read the file, the server gets the original and shrinks that.
"use strict";

(() => {
  const LONGEST_SIDE = 1280;
  const input = document.querySelector("[data-shrink]");
  const preview = document.querySelector("[data-preview]");

  // As a data address, since the content security policy allows no blob.
  const read = (file) =>
    new Promise((resolve, reject) => {
      const image = Object.assign(new Image(), { onload: () => resolve(image), onerror: reject });
      const reader = Object.assign(new FileReader(), { onerror: reject });
      reader.addEventListener("load", () => {
        image.src = reader.result;
      });
      reader.readAsDataURL(file);
    });

  function drawn(image) {
    const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), 1);
    const canvas = document.createElement("canvas");
    canvas.width = Math.ceil(image.width * scale);
    canvas.height = Math.ceil(image.height * scale);
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", preview.dataset.preview);
    return canvas;
  }

  // Not `toBlob`: Chromium leaves that for idle time, and may take seconds to find any.
  function asJpeg(canvas) {
    const [, base64] = canvas.toDataURL("image/jpeg", 0.85).split(",");
    return Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  }

  async function shrink() {
    preview.replaceChildren();
    const [file] = input.files;
    // The place is kept from now on, so that the button does not move under a finger.
    preview.classList.toggle("chosen", Boolean(file));
    const image = file && (await read(file).catch(() => null));
    if (!image || input.files[0] !== file) return;
    const canvas = drawn(image);
    const shrunk = new DataTransfer();
    shrunk.items.add(new File([asJpeg(canvas)], file.name, { type: "image/jpeg" }));
    input.files = shrunk.files;
    preview.replaceChildren(canvas);
  }

  let unfinished = 0;
  let isWaiting = false;

  input.addEventListener("change", async () => {
    unfinished += 1;
    await shrink().catch(() => {});
    unfinished -= 1;
    if (unfinished || !isWaiting) return;
    isWaiting = false;
    input.form.querySelector("button").click();
  });

  // A quick tap waits for the small photo.
  input.form.addEventListener("submit", (event) => {
    isWaiting = unfinished > 0;
    if (isWaiting) event.preventDefault();
  });
})();
