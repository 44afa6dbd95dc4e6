// A second tap must not record the same card for the next player, or hit whatever came into its place.
// It may have been meant, so the page says that it was ignored. That notice is in ignored_tap.html.

const BOUNCE_MS = 350;
const SECOND_TAP_MS = 850;
const SECOND_TAP_PX = 24;
const REACTION_MS = 700;
const NOTICE_MS = 4000;

function covers(element, { x, y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x <= right && top <= y && y <= bottom;
}

/**
 * Gives a function that ignores all taps for a moment: for when the screen changes under somebody's finger.
 * `squareOf` gives the square of a tap where neighbouring squares may be tapped in quick succession.
 */
export function ignoreDoubleTaps(isRepeatable, squareOf) {
  const notice = document.getElementById("ignored-tap");
  let last = { at: -Infinity, x: 0, y: 0 };
  let deafUntil = 0;
  let noticeTimer;

  const isBounce = (click) => click.timeStamp - last.at < BOUNCE_MS;

  function isSecondTap(click) {
    const isKeyboard = click.detail === 0;
    if (isKeyboard || click.timeStamp - last.at > SECOND_TAP_MS || isRepeatable(click.target)) return false;
    // A weighty key that has just come under the finger is deaf all over, however far the finger slid.
    const weighty = click.target.closest("[data-weighty]");
    if (weighty && !weighty.contains(last.target) && covers(weighty, last)) return true;
    const square = squareOf(click);
    if (square && last.square && square !== last.square && !isBounce(click)) return false;
    return Math.hypot(click.clientX - last.x, click.clientY - last.y) < SECOND_TAP_PX;
  }

  function tell(isIgnored) {
    clearTimeout(noticeTimer);
    notice.hidden = !isIgnored;
    if (isIgnored) noticeTimer = setTimeout(() => tell(false), NOTICE_MS);
  }

  function filter(click) {
    const isSecond = isSecondTap(click);
    if (isSecond || click.timeStamp < deafUntil) {
      click.preventDefault();
      click.stopPropagation();
      if (isSecond && !isBounce(click)) tell(true);
    } else {
      last = { at: click.timeStamp, x: click.clientX, y: click.clientY, target: click.target, square: squareOf(click) };
      tell(false);
    }
  }

  document.addEventListener("click", filter, { capture: true });
  return () => (deafUntil = performance.now() + REACTION_MS);
}
