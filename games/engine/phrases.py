"""Every message of the engine, in English and Dutch."""

_CARDS = {
    "card-A": ("an ace", "een aas"),
    "card-K": ("a king", "een heer"),
    "card-Q": ("a queen", "een vrouw"),
    "card-J": ("a jack", "een boer"),
    "card-X": ("a joker", "een joker"),
    "name-A": ("A", "aas"),
    "name-K": ("K", "heer"),
    "name-Q": ("Q", "vrouw"),
    "name-J": ("J", "boer"),
    "name-X": ("X", "joker"),
    "name-number": ("{number}", "{number}"),
    "card-8": ("an 8", "een 8"),
    "card-number": ("a {number}", "een {number}"),
    "forward": ("{steps} forward", "{steps} vooruit"),
    "back": ("{steps} back", "{steps} achteruit"),
    "either": ("{one} or {other}", "{one} of {other}"),
}

_RULES = {
    "no-preset": (
        "There are no rules called {name}. Choose from: {known}.",
        "Er zijn geen spelregels die {name} heten. Kies uit: {known}.",
    ),
    "no-seats": (
        "{preset} cannot be played with {seats} players. Choose from: {known}.",
        "{preset} kan niet met {seats} spelers. Kies uit: {known}.",
    ),
    "no-option": (
        "There is no option {name}. Choose from: {known}.",
        "De optie {name} bestaat niet. Kies uit: {known}.",
    ),
    "no-value": (
        "The option {name} cannot be {value}. Choose from: {known}.",
        "De optie {name} kan niet {value} zijn. Kies uit: {known}.",
    ),
    "other-pack": (
        "{name}={value} does not fit the pack that {preset} is played with. Choose from: {known}.",
        "{name}={value} past niet bij de kaarten waarmee {preset} gespeeld wordt. Kies uit: {known}.",
    ),
    "no-player": (
        "There is no player {name}. Choose from {known}.",
        "Er is geen speler {name}. Kies uit {known}.",
    ),
    "players-count": (
        "Name one player for each side: this game has {sides} sides, not {given}.",
        "Noem voor elke kant één speler: deze partij heeft {sides} kanten, niet {given}.",
    ),
    "no-strong-player": (
        "The strong player only knows games of four in teams, with help=finished and win=both.",
        "De sterke speler kent alleen partijen met vier spelers in teams, met help=finished en win=both.",
    ),
    "no-teams": (
        "Playing in pairs takes 4, 6 or 8 players, not {seats}.",
        "In teams spelen kan met 4, 6 of 8 spelers, niet met {seats}.",
    ),
    "cannot-turn": (
        "A game of {seats} players cannot be turned: the empty place at the board would move too.",
        "Een partij met {seats} spelers kan niet gedraaid worden: de lege plaats aan het bord zou meedraaien.",
    ),
}

_READING = {
    "too-large": (
        "The file is larger than {limit} MB. Split it into smaller files.",
        "Het bestand is groter dan {limit} MB. Splits het in kleinere bestanden.",
    ),
    "not-text": (
        "This is not text, or it is damaged. Save the log as plain text.",
        "Dit is geen tekst, of de tekst is beschadigd. Sla het spelverslag op als platte tekst.",
    ),
    "no-game": ("There is no game in this file.", "Er staat geen partij in dit bestand."),
    "cannot-open": ("The file cannot be opened: {cause}.", "Het bestand kan niet geopend worden: {cause}."),
    "long-line": ("The line is longer than {limit} characters.", "De regel is langer dan {limit} tekens."),
    "long-game": ("The game has more than {limit} lines.", "Het spelverslag heeft meer dan {limit} regels."),
    "many-tags": ("The game has more than {limit} tags.", "Het spelverslag heeft meer dan {limit} tags."),
    "bad-tag": (
        '{text} is not a tag. Write it like [Table "4"].',
        '{text} is geen tag. Schrijf een tag zoals [Table "4"].',
    ),
    "unknown-tag": (
        "The tag {name} is kept but means nothing here. Is it misspelt?",
        "De tag {name} blijft bewaard, maar betekent hier niets. Is het een tikfout?",
    ),
    "bad-format": (
        "This program reads format 1, not {text}. A newer version may read it.",
        "Dit programma leest formaat 1, niet {text}. Een nieuwere versie kan het misschien wel lezen.",
    ),
    "bad-options": (
        "{text} is not an option. Write it like five=push.",
        "{text} is geen optie. Schrijf een optie zoals five=push.",
    ),
    "option-twice": ("The option {name} has two values.", "De optie {name} heeft twee waarden."),
    "bad-result": (
        "{text} is not a result. Give the pawns home of all {sides} sides, like {example}.",
        "{text} is geen uitslag. Geef de pionnen binnen van alle {sides} kanten, zoals {example}.",
    ),
    "bad-line": (
        "{text} is not a line of a log. A move is written like A 9 A0-A9.",
        "{text} hoort niet in een spelverslag. Een zet schrijf je zoals A 9 A0-A9.",
    ),
    "bad-form": (
        "{text} cannot be read. Write it like {example}.",
        "{text} is niet te lezen. Schrijf het zoals {example}.",
    ),
    "bad-move": (
        "{text} is not a move. Write start, A0-A9 or A5<>C3.",
        "{text} is geen zet. Schrijf op, A0-A9 of A5<>C3.",
    ),
    "no-seat": (
        "There is no seat {text} in this game. The seats are {known}.",
        "Plaats {text} bestaat niet in dit spel. De plaatsen zijn {known}.",
    ),
    "no-card": ("There is no card {text} in this game.", "De kaart {text} bestaat niet in dit spel."),
    "no-square": ("There is no square {text} in this game.", "Het vak {text} bestaat niet in dit spel."),
    "no-deal": (
        "There is no deal {text}: these rules count from 1 to {last}.",
        "Deelronde {text} bestaat niet: deze spelregels tellen van 1 tot en met {last}.",
    ),
    "seat-twice": ("The position lists {seat} twice.", "De stelling noemt {seat} twee keer."),
    "square-twice": ("Two pawns cannot both stand on {square}.", "Er kunnen geen twee pionnen op {square} staan."),
    "many-pawns": ("{seat} has only {pawns} pawns.", "{seat} heeft maar {pawns} pionnen."),
    "foreign-lane": (
        "{seat}'s pawn cannot stand on {square}: that is another player's home.",
        "De pion van {seat} kan niet op {square} staan: dat is het thuishonk van een ander.",
    ),
    "already-won": ("In this position the game is already won.", "In deze stelling is de partij al gewonnen."),
}

_MOVES = {
    "game-over": ("The game is already won.", "De partij is al gewonnen."),
    "no-pawn": ("There is no pawn on {square}.", "Er staat geen pion op {square}."),
    "empty-box": ("{owner} has no pawn left in the box.", "{owner} heeft geen pion meer om op te zetten."),
    "finished": (
        "{owner} has four pawns home: they never move again.",
        "{owner} heeft vier pionnen binnen: die blijven staan.",
    ),
    "opponents-pawn": (
        "{seat} cannot move {owner}'s pawn ({square}): it is an opponent's.",
        "{seat} mag niet spelen met de pion van {owner} ({square}): die is van een tegenstander.",
    ),
    "help-later": (
        "{seat} cannot move partner {owner}'s pawn ({square}) until all of {seat}'s own are home.",
        "{seat} mag pas met de pion van maat {owner} ({square}) spelen als alle eigen pionnen binnen zijn.",
    ),
    "help-never": (
        "{seat} cannot move {owner}'s pawn ({square}): in these rules nobody plays the partner's pawns.",
        "{seat} mag niet spelen met de pion van {owner} ({square}): bij deze spelregels speel je nooit voor je maat.",
    ),
    "cannot-start": ("{seat} cannot start a pawn with {card}.", "{seat} kan met {card} geen pion opzetten."),
    "not-the-start": (
        "A pawn from {owner}'s box goes to {start}, not to {square}.",
        "Een pion van {owner} wordt opgezet op {start}, niet op {square}.",
    ),
    "must-oust": (
        "With {card} a pawn starts only by beating another colour on the track; {square} has no such pawn.",
        "Met {card} zet je alleen op door een andere kleur op de baan te slaan; die staat niet op {square}.",
    ),
    "pass-guard": (
        "{seat} cannot pass {square}: {guard}'s pawn guards its start.",
        "{seat} kan niet langs {square}: de pion van {guard} blokkeert zijn startvak.",
    ),
    "land-guard": (
        "{seat} cannot land on {square}: {guard}'s pawn guards its start.",
        "{seat} kan niet op {square} komen: de pion van {guard} staat veilig op zijn startvak.",
    ),
    "lane-blocked": (
        "{seat} cannot play {origin}-{target}: no pawn passes or lands on the pawn at home on {square}.",
        "{seat} kan {origin}-{target} niet spelen: in het thuishonk mag je niet op of over de pion op {square}.",
    ),
    "wrong-lane": (
        "{owner}'s pawn on {origin} cannot go to {target}: that is another player's home.",
        "De pion van {owner} op {origin} kan niet naar {target}: dat is het thuishonk van een ander.",
    ),
    "no-steps": ("The pawn on {square} has to move.", "De pion op {square} moet van zijn plaats komen."),
    "miscount": (
        "{origin}-{target} is {made}, but {card} moves {allowed}.",
        "{origin}-{target} is {made}, maar met {card} ga je {allowed}.",
    ),
    "no-walking": (
        "{seat} cannot play {origin}-{target}: {card} moves no pawn along the track.",
        "{seat} kan {origin}-{target} niet spelen: met {card} mag je niet lopen.",
    ),
    "overshoot": (
        "{owner}'s pawn on {origin} cannot go past its home: it turns in after {entrance}.",
        "De pion van {owner} op {origin} mag niet voorbij zijn thuishonk: na {entrance} gaat hij naar binnen.",
    ),
    "fresh-home": (
        "The pawn on {origin} has only just started: it leaves along the track, not straight home.",
        "De pion op {origin} is net opgezet: hij moet de baan op en mag niet meteen naar binnen.",
    ),
    "back-into-lane": (
        "{seat} cannot play {origin}-{target}: a move backwards never ends in the home lane.",
        "{seat} kan {origin}-{target} niet spelen: een zet achteruit eindigt nooit in het thuishonk.",
    ),
    "back-from-home": (
        "The pawn on {origin} is home: in these rules it cannot go back out.",
        "De pion op {origin} is binnen: bij deze spelregels mag hij er niet achteruit weer uit.",
    ),
    "push-steps": (
        "{seat} can only push {owner}'s pawn on {origin} 5 forward along the track, never into or inside a home lane.",
        "{seat} mag de pion van {owner} op {origin} alleen 5 vooruit duwen over de baan, nooit in een thuishonk.",
    ),
    "push-guard": (
        "{seat} cannot push the pawn on {square}: {owner}'s pawn guards its start.",
        "{seat} mag de pion op {square} niet duwen: de pion van {owner} staat veilig op zijn startvak.",
    ),
    "cannot-swap": ("{seat} cannot swap pawns with {card}.", "{seat} kan met {card} geen pionnen ruilen."),
    "swap-home": (
        "The pawn on {square} is home and cannot be swapped.",
        "De pion op {square} is binnen en mag niet geruild worden.",
    ),
    "swap-colour": (
        "{one} and {other} are both {owner}'s: a swap takes two colours.",
        "{one} en {other} zijn allebei van {owner}: ruilen doe je met een andere kleur.",
    ),
    "swap-others": (
        "{seat} plays neither the pawn on {one} nor the one on {other}, so cannot swap them.",
        "{seat} speelt niet met de pion op {one} en ook niet met die op {other}, en mag ze dus niet ruilen.",
    ),
    "swap-guard": (
        "{seat} cannot swap the pawn on {square}: {owner}'s pawn guards its start.",
        "{seat} mag de pion op {square} niet ruilen: de pion van {owner} staat veilig op zijn startvak.",
    ),
    "cannot-split": (
        "{seat} cannot split {card}: only a 7 is played in parts.",
        "{seat} mag {card} niet splitsen: dat mag alleen met een 7.",
    ),
    "seven-forward": (
        "Each part of a 7 moves a pawn on the board forward; {origin}-{target} does not.",
        "Elk deel van een 7 zet een pion op het bord vooruit; {origin}-{target} doet dat niet.",
    ),
    "seven-total": (
        "A 7 is exactly seven steps; {seat}'s move has {steps}.",
        "Een 7 is precies zeven stappen; de zet van {seat} telt er {steps}.",
    ),
    "seven-two": (
        "{seat} can split a 7 over two pawns at most; the pawn on {square} would be a third.",
        "{seat} mag een 7 over hooguit twee pionnen verdelen; de pion op {square} zou de derde zijn.",
    ),
    "seven-again": (
        "The pawn on {square} has already moved in this 7: each pawn moves once.",
        "De pion op {square} heeft in deze 7 al gelopen: elke pion loopt één keer.",
    ),
}

_FINDINGS = {
    "after-win": ("The game was already won on line {line}.", "De partij was op regel {line} al gewonnen."),
    "after-time": ("Time was already called on line {line}.", "Op regel {line} was de tijd al om."),
    "not-your-turn": (
        "It is {turn}'s turn, not {seat}'s. Is a line missing?",
        "{turn} is aan de beurt, niet {seat}. Ontbreekt er een zet?",
    ),
    "after-missed-line": (
        "{finding} A move missing before line {line} may explain this.",
        "{finding} Dit kan komen door een zet die vóór regel {line} ontbreekt.",
    ),
    "must-fold": (
        "In these rules {seat} folds the whole hand when no card can be played.",
        "Bij deze spelregels past {seat} met alle kaarten als er geen te spelen is.",
    ),
    "must-discard": (
        "Here {seat} plays a card, or discards one when none can be played.",
        "Hier speelt {seat} een kaart, of legt er één af als er geen te spelen is.",
    ),
    "must-redraw": (
        "When no card can be played, {seat} first shows one and draws a new one.",
        "Als er geen kaart te spelen is, laat {seat} er eerst één zien en pakt een nieuwe.",
    ),
    "must-play": (
        "{seat} showed {card} and could have played it: {move}. Whoever can play, must.",
        "{seat} liet {card} zien en had die kunnen spelen: {move}. Wie kan spelen, moet spelen.",
    ),
    "large-fold": (
        "{seat} shows {shown} cards, but the hand had only {held}.",
        "{seat} laat {shown} kaarten zien, maar had er nog maar {held}.",
    ),
    "card-count": (
        "{seat} shows {card}: that makes {shown} since the shuffle, and the pack holds {held}.",
        "{seat} laat {card} zien: dat zijn er {shown} sinds het schudden, en er zitten er {held} in het spel.",
    ),
    "false-fold": (
        "{seat} did not play, but the cards never shown prove that {seat} held a playable card (one of: {cards}).",
        "{seat} speelde niet, maar uit de kaarten die nooit getoond zijn blijkt dat {seat} wel kon (een van: {cards}).",
    ),
    "false-folds": (
        "The cards never shown prove that one of these hands held a playable card (one of: {cards}): {folds}. "
        "The log does not show which.",
        "Uit de kaarten die nooit getoond zijn blijkt dat een van deze handen wel kon spelen (een van: {cards}): "
        "{folds}. Uit het spelverslag blijkt niet welke.",
    ),
    "fold-on-line": ("{seat} on line {line}", "{seat} op regel {line}"),
    "wrong-penalty": (
        "The penalty does not clear {square}. {rule}",
        "De straf geldt niet voor {square}. {rule}",
    ),
    "penalty-own": (
        "{seat}'s pawn on {square} goes back to the box: of {seat}'s pawns on the track it is closest to home.",
        "De pion van {seat} op {square} gaat van het bord: van de pionnen van {seat} op de baan staat die het dichtst "
        "bij het thuishonk.",
    ),
    "penalty-partner": (
        "{seat} has no pawn on the track, so partner {owner}'s pawn closest to home, on {square}, "
        "goes back to the box.",
        "{seat} heeft geen pion op de baan, dus gaat de pion van maat {owner} die het dichtst bij het thuishonk staat, "
        "op {square}, van het bord.",
    ),
    "penalty-none": (
        "Neither {seat} nor partner {partner} has a pawn on the track: the penalty is recorded and has no effect.",
        "{seat} en maat {partner} hebben geen pion op de baan: de straf wordt genoteerd en heeft geen gevolg.",
    ),
    "penalty-none-alone": (
        "{seat} has no pawn on the track: the penalty is recorded and has no effect.",
        "{seat} heeft geen pion op de baan: de straf wordt genoteerd en heeft geen gevolg.",
    ),
    "result-mismatch": (
        "The result is given as {claimed}, but the moves lead to {replayed}.",
        "Als uitslag staat er {claimed}, maar de zetten leiden tot {replayed}.",
    ),
}

_TYPING = {
    "ambiguous": (
        "This line is ambiguous: {seat} has several moves with {card}. Add the pawn, or write one of: {lines}",
        "Deze regel is niet eenduidig: {seat} heeft met {card} meer zetten. Noem de pion, of kies uit: {lines}",
    ),
    "no-move": (
        "{seat} has no move with {card} here. Check the lines before, or write the move in full.",
        "{seat} heeft hier geen zet met {card}. Kijk de regels ervoor na, of schrijf de zet voluit.",
    ),
    "no-such-move": (
        "{seat} has no move with {card} that fits {text}. Did you mean {lines}?",
        "{seat} heeft met {card} geen zet die past bij {text}. Bedoelde je {lines}?",
    ),
    "short-no-turn": (
        "It is not known whose turn it is. Begin this line with the seat, like A 9.",
        "Het is niet bekend wie aan de beurt is. Begin deze regel met de plaats, zoals A 9.",
    ),
    "short-no-position": (
        "After an earlier fault it is not known where the pawns stand. Mend that line, or write moves in full.",
        "Na een eerdere fout is niet bekend waar de pionnen staan. Verbeter die regel, of schrijf de zetten voluit.",
    ),
    "short-line": (
        "{text} is a short line. Write it like A 9 A0-A9, or let keezen expand do that.",
        "{text} is een korte regel. Schrijf hem zoals A 9 A0-A9, of laat keezen expand dat doen.",
    ),
    "short-after-end": ("The game has already ended.", "De partij is al voorbij."),
    "not-a-card-key": ("{text} is not the key of a card.", "{text} is niet de toets van een kaart."),
    "not-an-answer": ("{text} is not one of the answers.", "{text} is niet een van de antwoorden."),
    "repair-replace": ("Did you mean {text} on line {line}?", "Bedoelde je {text} op regel {line}?"),
    "repair-insert": ("Is {text} missing before line {line}?", "Ontbreekt {text} vóór regel {line}?"),
    "repair-delete": ("Is line {line} one too many?", "Is regel {line} er één te veel?"),
}

PHRASES: dict[str, tuple[str, str]] = _CARDS | _RULES | _READING | _MOVES | _FINDINGS | _TYPING
