"""A winning chance as people read it."""


def whole_percent(chance: float) -> int:
    """Only a game that is decided gets 0 or 100."""
    whole = round(chance * 100)
    return max(1, min(99, whole)) if 0 < chance < 1 else whole


def percent(chance: float) -> str:
    """Writes 0.414 as “41%”."""
    return f"{whole_percent(chance)}%"
