"""Which rules have winning chances. This is here so that asking does not load the evaluator."""

from .presets import PRESETS
from .rules import Rules, make_rules


def nearest_preset(rules: Rules) -> str | None:
    """Gives the preset whose weights serve these rules: that with the same pack and the fewest other options."""
    # Other ways to help or to win make another game of it, in which the weights would mislead.
    if rules.seats != 4 or not rules.teams or (rules.help, rules.win) != ("finished", "both"):
        return None
    same_pack = [name for name, preset in PRESETS.items() if preset.family is rules.family]
    return min(same_pack, key=lambda name: len(make_rules(name).options.items() - rules.options.items()))


def accuracy(rules: Rules) -> str:
    """Says what winning chances these rules have: `trained`, `approximate` or `absent`."""
    preset = nearest_preset(rules)
    if preset is None:
        return "absent"
    return "trained" if rules == make_rules(preset) else "approximate"
