"""The formats. A new one is a file here with a subclass of `Format`, named in this list."""

from ..format import Format
from .at_random import AtRandom
from .rotating import Rotating
from .swiss import Swiss

FORMATS: dict[str, Format] = {each.name: each for each in (Swiss(), AtRandom(), Rotating())}
