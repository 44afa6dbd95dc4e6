"""Scripts that measure a projector's screen, in any browser."""

OLD_PROJECTOR = {"width": 1024, "height": 768}

ROWS_IN_VIEW = """() => [...document.querySelectorAll('.panel:not([hidden]) [data-rows] > li')].filter((row) => {
  const box = row.getBoundingClientRect(), window = row.closest('.window').getBoundingClientRect();
  return box.left >= window.left - 1 && box.right <= window.right + 1 && box.bottom <= window.bottom + 1;
}).map((row) => Number(row.querySelector('.entry').textContent))"""
OVERFLOWING = """() => [...document.querySelectorAll('body, .panel, .centre, .tree, .panel > header')]
  .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)
  .map((part) => part.className)"""
CUT_NAMES = """() => [...document.querySelectorAll('.panel:not([hidden]) .name')]
  .filter((name) => name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 9)
  .map((name) => name.textContent)"""
