"""Answers to an event's own questions, in words."""

from django import template

from tournaments.domain.entries.answers import all_in_words, categories_of

register = template.Library()
register.simple_tag(all_in_words, name="answers_in_words")
register.simple_tag(categories_of)
