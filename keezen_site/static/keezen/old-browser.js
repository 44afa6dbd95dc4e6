// Tells a browser that it is too old, and asks the `data-confirm` questions there, since taps.js may not run.
// This file must stay ES5, which .ci/style checks.
"use strict";

(function () {
  var lastClicked = null;

  // The newest features that the pages cannot do without. docs/browsers.md has the versions that follow from them.
  function isRecent() {
    return Boolean(
      Array.prototype.at &&
        window.HTMLDialogElement &&
        window.SubmitEvent &&
        window.CSS &&
        CSS.supports("selector(:has(a))") &&
        CSS.supports("translate", "1px")
    );
  }

  // Such a browser does not say which button sent a form. Enter in a field counts as a click on the first button.
  function noteButton(event) {
    var element = event.target;
    while (element && element.type !== "submit") element = element.parentNode;
    lastClicked = element;
  }

  function askFirst(event) {
    var form = event.target;
    var button = lastClicked && lastClicked.form === form ? lastClicked : form;
    var question = button.getAttribute("data-confirm") || form.getAttribute("data-confirm");
    if (!question) return;
    // Or taps.js might ask again.
    event.stopPropagation();
    if (!confirm(question)) event.preventDefault();
  }

  if (isRecent()) return;
  document.addEventListener("click", noteButton, true);
  document.addEventListener("submit", askFirst, true);
  document.addEventListener("DOMContentLoaded", function () {
    document.getElementById("too-old").removeAttribute("hidden");
  });
})();
