"""The board as an SVG picture.

In a template, with games/board.css and, to change the picture in the browser, games/board.js:

    {% load board %}{% board rules scene seating viewer="C" %}

A `Scene` is all that changes during a game. `KeezenBoard.show(svg, scene)` takes its `as_json()`.
"""

from games.picture.drawing import draw_board
from games.picture.scene import Scene

__all__ = ["Scene", "draw_board"]
