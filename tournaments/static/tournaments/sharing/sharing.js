// Hands the picture to another app, and keeps an edited article from being lost.
"use strict";

(() => {
  // Only over HTTPS, and on some devices. The file is fetched beforehand, as sharing must follow the tap at once.
  async function offerToShare(button) {
    const response = await fetch(button.dataset.share);
    const files = [new File([await response.blob()], "keezen.png", { type: "image/png" })];
    button.hidden = !(response.ok && navigator.canShare({ files }));
    // It is refused when the user closes the list of apps.
    button.addEventListener("click", () => navigator.share({ files }).catch(() => {}));
  }
  if (navigator.canShare) document.querySelectorAll("[data-share]").forEach(offerToShare);

  const form = document.querySelector("form#article");
  if (form) {
    const area = form.elements.text;
    const copy = form.querySelector("[data-copy]");
    const label = copy.textContent;
    // What was copied is no longer what stands here.
    area.addEventListener("input", () => {
      copy.textContent = label;
    });
    let isSent = false;
    window.addEventListener("submit", (event) => {
      isSent = event.target === form && !event.defaultPrevented;
    });
    window.addEventListener("beforeunload", (event) => {
      if (!isSent && area.value !== area.defaultValue) event.preventDefault();
    });
  }
})();
