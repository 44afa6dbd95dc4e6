"""How code tells a higher layer that something happened. Each app connects to these in its `receivers.py`.

A receiver runs at once, in the sender's transaction, and an exception from it undoes the action. For work that can
wait, it calls `dispatch`. Each comment names the arguments that a receiver gets.
"""

from django.dispatch import Signal

# event_id: its stored standings are behind.
standings_owed = Signal()

# event_id: new standings were stored.
standings_stored = Signal()

# championship_id: its stored standings are behind.
championship_standings_owed = Signal()

# mail_id: this mail waits to be sent.
mail_owed = Signal()

# No arguments: an organiser's letters wait to be sent.
letters_owed = Signal()

# entry: is about to be deleted, and still has its players.
before_entry_deleted = Signal()

# entry: was withdrawn, or its withdrawal was undone.
withdrawal_changed = Signal()

# table: its result was entered, corrected or removed.
result_changed = Signal()

# event: its game rules were changed.
rules_changed = Signal()

# event: its rows came from an event file, which leaves out what can be worked out again.
event_loaded = Signal()

# event: a round is about to be drawn. No transaction is open yet.
before_draw = Signal()

# event, number: something is about to be arranged for this round. A receiver refuses one that will not be played.
round_named = Signal()

# round: is about to be taken back. A receiver removes what need not stand in the way.
before_take_back = Signal()

# change, entry: its private link was replaced.
link_replaced = Signal()

# player: is about to be erased, and still has the name.
before_erase = Signal()

# scene: a person is being erased from one event, in the database or in a copy. Columns of prose are done already.
erasing_from_event = Signal()

# erasure: it was applied to the database, and is owed to every copy.
erased = Signal()

# request, guess, tried: a view is about to check a password, token, code or link. See `web.throttling`.
before_secret_check = Signal()

# news: the topics that have changed, for open pages. See `domain.news`.
news = Signal()
