// A finger that bounces must not record the same card for the next player, or hit whatever came into its place.

const BOUNCE_MS = 350;
const BOUNCE_PX = 24;

/** Gives a function that ignores all taps for a moment: for when the screen changes under somebody's finger. */
export function ignoreDoubleTaps(isRepeatable) {
  let last = { at: -Infinity, x: 0, y: 0 };
  let deafUntil = 0;

  function filter(click) {
    const isKeyboard = click.detail === 0;
    const isNear = Math.hypot(click.clientX - last.x, click.clientY - last.y) < BOUNCE_PX;
    const isBounce = !isKeyboard && isNear && click.timeStamp - last.at < BOUNCE_MS && !isRepeatable(click.target);
    if (isBounce || click.timeStamp < deafUntil) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      last = { at: click.timeStamp, x: click.clientX, y: click.clientY };
    }
  }

  document.addEventListener("click", filter, { capture: true });
  return () => (deafUntil = performance.now() + 2 * BOUNCE_MS);
}
