// Shows, for each stage, only the settings that its format uses.
"use strict";

for (const stage of document.querySelectorAll("[data-stage]")) {
  const format = stage.querySelector("select[name$='-format']");
  const update = () => {
    for (const part of stage.querySelectorAll("[data-formats]")) {
      const { formats, except = "" } = part.dataset;
      const fits = formats ? formats.split(" ").includes(format.value) : format.value !== except;
      part.hidden = !format.value || !fits;
    }
  };
  format.addEventListener("change", update);
  update();
}
