"""The formats. A new one is a file here with a subclass of `Format`, named in this list."""

from ..format import Format
from .at_random import AtRandom
from .groups import Groups
from .knock_out import KnockOut
from .rotating import Rotating
from .round_robin import RoundRobin
from .swiss import Swiss

FORMATS: dict[str, Format] = {
    each.name: each for each in (Swiss(), AtRandom(), RoundRobin(), Groups(), KnockOut(), Rotating())
}
