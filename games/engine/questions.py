"""The presets and options in plain words, for an organiser's form."""

from typing import NamedTuple

from .messages import Words
from .presets import OPTIONS, PRESETS
from .rules import make_rules


class PresetText(NamedTuple):
    name: str
    description: str


class Question(NamedTuple):
    option: str
    question: str
    answers: dict[str, str]  # by the option's value


_PRESETS = {
    "keezen": (
        Words("Keezen, as in the box", "Keezen volgens de doos"),
        Words(
            "The rule sheet of a set for 2 to 8 players: a 4 can force a pawn back out of home.",
            "De spelregels bij een bord voor 2 tot 8 spelers: met een 4 kan een pion weer uit het thuishonk moeten.",
        ),
    ),
    "keezen-club": (
        Words("Keezen, club rules", "Keezen met clubregels"),
        Words(
            "What Dutch clubs agree on: home is home, you may swap from your start, and the deal passes each time.",
            "Zoals bij de meeste clubs: binnen is binnen, je mag ruilen vanaf je startvak en ieder deelt om de beurt.",
        ),
    ),
    "dog": (
        Words("DOG", "DOG"),
        Words(
            "For 2 to 6 players, with jokers, shrinking hands and a 7 that beats every pawn it passes.",
            "Voor 2 tot 6 spelers, met jokers, steeds minder kaarten en een 7 die alles slaat wat hij inhaalt.",
        ),
    ),
    "braendi": (
        Words("Brändi Dog", "Brändi Dog"),
        Words(
            "Swiss DOG for 4 or 6, played anticlockwise; only a pawn that has just started blocks the way.",
            "Zwitsers DOG voor 4 of 6, tegen de klok in; alleen een pas opgezette pion blokkeert.",
        ),
    ),
    "tock": (
        Words("Tock", "Tock"),
        Words(
            "One common form: a longer track, a 5 that pushes opponents and a 7 that beats every pawn it passes.",
            "Een gangbare vorm: een langere baan, een 5 die tegenstanders duwt en een 7 die slaat wat hij inhaalt.",
        ),
    ),
}

_WAYS_ROUND = {
    "clockwise": Words("Clockwise", "Met de klok mee"),
    "anticlockwise": Words("Anticlockwise", "Tegen de klok in"),
}

_QUESTIONS: dict[str, tuple[Words, dict[str, Words]]] = {
    "teams": (
        Words("Is the game played in pairs?", "Wordt er in teams gespeeld?"),
        {
            "yes": Words("Yes, partners sit opposite each other", "Ja, je maat zit tegenover je"),
            "no": Words("No, everybody plays alone", "Nee, ieder speelt voor zich"),
        },
    ),
    "section": (
        Words("How many steps is it from one start to the next?", "Hoeveel stappen is het van startvak tot startvak?"),
        {"16": Words("16 steps", "16 stappen"), "18": Words("18 steps", "18 stappen")},
    ),
    "entrance": (
        Words("Where does a pawn turn into its home?", "Waar gaat een pion zijn thuishonk in?"),
        {
            "1": Words("From the square just before its start", "Vanaf het vak vlak voor zijn startvak"),
            "0": Words("From its start square itself", "Vanaf het startvak zelf"),
            "2": Words("Two squares before its start", "Twee vakken voor zijn startvak"),
        },
    ),
    "overshoot": (
        Words("May a pawn go past its own home?", "Mag een pion zijn eigen thuishonk voorbijlopen?"),
        {
            "stop": Words("No, it has to turn in", "Nee, hij moet naar binnen"),
            "lap": Words("Yes, it may go round again", "Ja, hij mag nog een rondje lopen"),
        },
    ),
    "guard": (
        Words("When does a pawn on its own start block the way?", "Wanneer blokkeert een pion op zijn eigen startvak?"),
        {
            "any": Words("Always", "Altijd"),
            "fresh": Words("Only when it has just started", "Alleen als hij net is opgezet"),
        },
    ),
    "back_from_home": (
        Words("Can a pawn go backwards out of its home?", "Kan een pion achteruit zijn thuishonk weer uit?"),
        {
            "no": Words("No, home is home", "Nee, binnen is binnen"),
            "yes": Words("Yes, and it must if there is no other move", "Ja, en dat moet als je niets anders kunt"),
        },
    ),
    "swap_from_start": (
        Words(
            "May you use a jack to swap your own pawn off its start?",
            "Mag je met een boer je eigen pion vanaf het startvak ruilen?",
        ),
        {
            "no": Words("No, it has to move first", "Nee, die moet eerst lopen"),
            "yes": Words("Yes, that is allowed", "Ja, dat mag"),
        },
    ),
    "ace": (
        Words("What does an ace do?", "Wat doet de aas?"),
        {
            "plain": Words("Start, or 1 forward", "Opzetten of 1 vooruit"),
            "eleven": Words("Start, or 1 or 11 forward", "Opzetten, of 1 of 11 vooruit"),
        },
    ),
    "king": (
        Words("What does a king do?", "Wat doet de heer?"),
        {
            "plain": Words("Only start", "Alleen opzetten"),
            "thirteen": Words("Start, or 13 forward", "Opzetten of 13 vooruit"),
        },
    ),
    "queen": (
        Words("What does a queen do?", "Wat doet de vrouw?"),
        {
            "plain": Words("12 forward", "12 vooruit"),
            "oust-start": Words(
                "12 forward, or start by beating another colour on your start",
                "12 vooruit, of opzetten door een andere kleur van je startvak te slaan",
            ),
            "oust-any": Words(
                "12 forward, or start by beating another colour anywhere on the track",
                "12 vooruit, of opzetten door ergens op de baan een andere kleur te slaan",
            ),
        },
    ),
    "four": (
        Words("What does a 4 do?", "Wat doet de 4?"),
        {"back": Words("4 back", "4 achteruit"), "both": Words("4 back or 4 forward", "4 achteruit of 4 vooruit")},
    ),
    "five": (
        Words("What does a 5 do?", "Wat doet de 5?"),
        {
            "plain": Words("5 forward", "5 vooruit"),
            "push": Words(
                "5 forward, also with an opponent's pawn", "5 vooruit, ook met een pion van een tegenstander"
            ),
        },
    ),
    "seven": (
        Words("How may a 7 be split?", "Hoe mag je een 7 splitsen?"),
        {
            "two": Words("Over two pawns at most", "Over hooguit twee pionnen"),
            "any": Words("Over any number of pawns", "Over zoveel pionnen als je wilt"),
            "burn": Words("Freely, and every pawn passed is beaten", "Vrij, en elke pion die je inhaalt is geslagen"),
        },
    ),
    "ten": (
        Words("What does a 10 do?", "Wat doet de 10?"),
        {
            "plain": Words("10 forward", "10 vooruit"),
            "back": Words("10 forward or 1 back", "10 vooruit of 1 achteruit"),
        },
    ),
    "help": (
        Words("When do you play your partner's pawns?", "Wanneer speel je met de pionnen van je maat?"),
        {
            "finished": Words("Once your own are all home", "Als je eigen pionnen allemaal binnen zijn"),
            "never": Words("Never", "Nooit"),
            "always": Words("Whenever you like", "Wanneer je maar wilt"),
        },
    ),
    "win": (
        Words("When has a pair won?", "Wanneer heeft een team gewonnen?"),
        {
            "both": Words("When all eight pawns are home", "Als alle acht pionnen binnen zijn"),
            "first": Words("When either partner has four pawns home", "Als een van de twee vier pionnen binnen heeft"),
        },
    ),
    "deals": (
        Words("How are the cards dealt?", "Hoe wordt er gedeeld?"),
        {
            "5-4-4": Words("5, 4 and 4 cards, then shuffle", "5, 4 en 4 kaarten, daarna schudden"),
            "draw": Words("5 cards, and draw one after each turn", "5 kaarten, en na elke beurt een nieuwe pakken"),
            "6-5-4-3-2": Words("6, 5, 4, 3 and 2 cards, then 6 again", "6, 5, 4, 3 en 2 kaarten, daarna weer 6"),
            "6-5-4-3-2-1": Words("From 6 cards down to 1, then 6 again", "Van 6 kaarten aflopend tot 1, daarna weer 6"),
        },
    ),
    "dealer": (
        Words("When does the next player become the dealer?", "Wanneer wordt de volgende speler de deler?"),
        {
            "shuffle": Words("When the cards are shuffled again", "Als er opnieuw geschud wordt"),
            "deal": Words("After every deal", "Na elke keer delen"),
        },
    ),
    "head_start": (
        Words("Does everybody begin with a pawn on the start?", "Begint iedereen met een pion op het startvak?"),
        {
            "no": Words("No, all pawns begin in the box", "Nee, alle pionnen moeten nog worden opgezet"),
            "yes": Words("Yes, one pawn is already there", "Ja, één pion staat al klaar"),
        },
    ),
    "direction": (Words("Which way do the pawns travel?", "Welke kant lopen de pionnen op?"), _WAYS_ROUND),
    "turns": (Words("Which way does the turn go round?", "Welke kant gaat de beurt op?"), _WAYS_ROUND),
}


def describe_preset(preset: str, language: str = "en") -> PresetText:
    """A name and a one-line description. Raises `RulesError` for an unknown preset."""
    name, description = _PRESETS[make_rules(preset).preset]
    return PresetText(name.pick(language), description.pick(language))


def option_questions(preset: str, language: str = "en") -> dict[str, Question]:
    """For each option a question, with an answer for each value that fits the preset's pack."""
    values_of = PRESETS[make_rules(preset).preset].values
    questions = {}
    for option in OPTIONS:
        question, answers = _QUESTIONS[option]
        allowed = {value: answers[value].pick(language) for value in values_of(option)}
        questions[option] = Question(option, question.pick(language), allowed)
    return questions
