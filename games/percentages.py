"""A winning chance as people read it."""


def percent(chance: float) -> str:
    """Writes 0.414 as “41%”. Only a game that is decided gets 0% or 100%."""
    whole = round(chance * 100)
    return f"{max(1, min(99, whole)) if 0 < chance < 1 else whole}%"
