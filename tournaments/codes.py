"""Secrets for private links, and short codes that can be read aloud and typed."""

import secrets

# No 0/O, 1/I/L or U/V, which are misread on paper.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTWXYZ"
CODE_LENGTH = 10
REFERENCE_LENGTH = 8


def new_code() -> str:
    """About 48 bits: beyond guessing where attempts are throttled. It opens with a letter, unlike any number."""
    first = secrets.choice(CODE_ALPHABET.lstrip("23456789"))
    return first + "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH - 1))


def new_reference() -> str:
    """What a payment is recognised by. It opens nothing, and is too short to be taken for a code."""
    return show_code("".join(secrets.choice(CODE_ALPHABET) for _ in range(REFERENCE_LENGTH)))


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def new_key() -> str:
    """Tells apart the items of a stored list. It is no secret."""
    return secrets.token_hex(4)


def new_seed() -> int:
    return secrets.randbelow(2**31)


def read_code(typed: str) -> str:
    """The code in what was typed or scanned: any case, with dashes or spaces, or at the end of a link."""
    last_part = typed.strip().rstrip("/").rpartition("/")[2]
    return "".join(character for character in last_part.upper() if character.isascii() and character.isalnum())


def show_code(code: str) -> str:
    middle = len(code) // 2
    return f"{code[:middle]}-{code[middle:]}"
