// A second tap must not record the same card for the next player, or hit whatever came into its place.

const SECOND_TAP_MS = 850;
const SECOND_TAP_PX = 24;
const REACTION_MS = 700;

function covers(element, { x, y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** Gives a function that ignores all taps for a moment: for when the screen changes under somebody's finger. */
export function ignoreDoubleTaps(isRepeatable) {
  let last = { at: -Infinity, x: 0, y: 0 };
  let deafUntil = 0;

  function isSecondTap(click) {
    const isKeyboard = click.detail === 0;
    if (isKeyboard || click.timeStamp - last.at > SECOND_TAP_MS || isRepeatable(click.target)) return false;
    // A weighty key that has just come under the finger is deaf all over, however far the finger slid.
    const weighty = click.target.closest("[data-weighty]");
    if (weighty && !weighty.contains(last.target) && covers(weighty, last)) return true;
    return Math.hypot(click.clientX - last.x, click.clientY - last.y) < SECOND_TAP_PX;
  }

  function filter(click) {
    if (isSecondTap(click) || click.timeStamp < deafUntil) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      last = { at: click.timeStamp, x: click.clientX, y: click.clientY, target: click.target };
    }
  }

  document.addEventListener("click", filter, { capture: true });
  return () => (deafUntil = performance.now() + REACTION_MS);
}
