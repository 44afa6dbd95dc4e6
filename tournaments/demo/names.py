"""Made-up names."""

from itertools import product
from random import Random

_FIRST_NAMES = """Anneke Bram Carla Dirk Els Femke Gerrit Hanneke Ingrid Joop Karin Lotte Maarten Noor Otto Petra Ruud
Saskia Teun Wim Yasmin Zoë Henk Marijke Sjaak Fatima Kees Roos Daan Truus"""
_SURNAMES = """Bakker, de Boer, van Dijk, Jansen, Visser, Smit, Meijer, de Groot, Bos, Vos, Hendriks, van Leeuwen,
Dekker, Brouwer, de Wit, Dijkstra, van der Meer, Kok, van 't Hof, Postma, Kuiper, Veenstra, El Amrani, Mulder"""
_KINDS = "Snelle Brutale Stille Dwarse Vrolijke Laatste Taaie Sluwe Rode Blauwe"
_THINGS = "Keezers Pionnen Boeren Zevens Azen Heren Vrouwen Vieren"


def made_up_names(count: int, seed: int) -> list[str]:
    """Different people, up to about 700."""
    surnames = [surname.strip() for surname in _SURNAMES.split(",")]
    return Random(seed).sample([f"{first} {last}" for first, last in product(_FIRST_NAMES.split(), surnames)], count)


def made_up_team_names(count: int, seed: int) -> list[str]:
    """Different teams, up to 80."""
    return Random(seed).sample(
        [f"De {kind} {thing}" for kind, thing in product(_KINDS.split(), _THINGS.split())], count
    )
