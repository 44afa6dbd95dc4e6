"""Comparing people's names, and parting two that share a cell."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

_DUTCH_INFIXES = ("van", "de", "der", "den", "het", "t", "ten", "ter", "te", "in", "op", "aan", "v", "d", "vd")
_INFIXES = frozenset({*_DUTCH_INFIXES, "von", "vom", "zu", "zum", "zur", "du", "la", "le", "el", "al"})
# Letters that Unicode does not take apart into a plain letter and an accent, and typographic punctuation.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
    | dict.fromkeys("’‘`´", "'")
    | dict.fromkeys("‐‑–—", "-")
)
_BETWEEN_NAMES = re.compile(r"[\n&+;|]|(?<!\bv)/|/(?!d\b)| (?:en|and|und|met|mit|with|u\.|[-–]) ", re.IGNORECASE)
_ONE_SURNAME = re.compile(r"([^\W\d_][\w.'’-]*)(?: (?:en|and|und) | ?[&+] ?)([^\s,]+) ([^,]+)", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")

_MAX_SUGGESTIONS = 5
_SHORTEST_WITH_TYPO = 6
_LONGEST_WITH_TYPO = 60


def name_key(name: str) -> str:
    """Equal for names that differ only in case, accents or spacing."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN))
        name = "".join(c for c in letters if not unicodedata.combining(c) and unicodedata.category(c) != "Cf")
    return " ".join(name.casefold().replace("`", "'").split()).translate(_PLAIN)


def split_names(cell: str) -> list[str]:
    """The people in a cell. A comma parts two full names only: "Vries, Jan de" is one person."""
    parts = [name for part in _BETWEEN_NAMES.split(cell) if (name := part.strip(" ,"))]
    return [name for part in parts for name in _split_at_commas(part)]


def shared_surname(cell: str) -> str:
    """The surname in "Jan en Els de Vries", which is Jan's too. Empty for any other way to write two names."""
    found = _ONE_SURNAME.fullmatch(cell)
    if not found or len(split_names(cell)) != 2:
        return ""
    words = found[3].split()
    start = next((index for index, word in enumerate(words) if name_key(word).strip("'") in _INFIXES), -1)
    surname = " ".join(words[start:])
    # An initial or a remark in brackets is no surname.
    return surname if surname[-1].isalpha() and len(words[-1]) > 1 else ""


def likely_matches(names: Iterable[str], known: Iterable[str]) -> dict[str, list[str]]:
    """For each name that has any, up to five known names that may be the same person, likeliest first."""
    index: defaultdict[str, list[str]] = defaultdict(list)
    for name in dict.fromkeys(known):
        for key in dict.fromkeys(_keys(name, asking=False)):
            # Short lists keep the time linear however many people share a name.
            if len(index[key]) < _MAX_SUGGESTIONS:
                index[key].append(name)
    matches = {}
    for name in names:
        found = dict.fromkeys(chain.from_iterable(index.get(key, ()) for key in _keys(name, asking=True)))
        if found:
            matches[name] = list(found)[:_MAX_SUGGESTIONS]
    return matches


def _split_at_commas(text: str) -> list[str]:
    parts = [part.strip() for part in text.split(",")]
    return parts if len(parts) > 1 and all(map(_is_full_name, parts)) else [text]


def _is_full_name(text: str) -> bool:
    words = name_key(text).split()
    return len(words) > 1 and words[0] not in _INFIXES and words[-1].strip("'") not in _INFIXES


def _words(name: str) -> list[str]:
    """First name first, without infixes."""
    surname, comma, first_name = name_key(name).partition(",")
    words = _WORD.findall(f"{first_name} {surname}" if comma else surname)
    # "T. de Boer" and "Al Smit" start with a first name, whatever it looks like.
    return words[:1] + [word for word in words[1:] if word not in _INFIXES]


def _keys(name: str, asking: bool) -> Iterator[str]:
    """What a name is filed or looked up under, surest first. A short form only ever meets a long one."""
    yield f"same {name_key(name)}"
    words = _words(name)
    if not words:
        return
    yield f"words {' '.join(sorted(word for word in words if word not in _INFIXES) or words)}"
    letters = "".join(words)
    yield f"letters {letters}"
    yield f"letters {''.join(_WORD.findall(name_key(name)))}"
    if len(words) > 1:
        short, long = ("short", "long") if asking else ("long", "short")
        first, last = words[0], words[-1]
        if len(first) == 1:
            yield f"initial {short} {first} {last}"
        yield f"initial {long} {first[0]} {last}"
        if len(words) == 2:
            yield f"surname {short} {first} {last}"
        else:
            yield from (f"surname {long} {first} {surname}" for surname in words[1:])
    # Names one slip of the finger apart become equal when a letter is left out of one or both.
    if _SHORTEST_WITH_TYPO <= len(letters) <= _LONGEST_WITH_TYPO:
        yield from (f"letters {letters[:i]}{letters[i + 1 :]}" for i in range(1, len(letters)))
