from django import forms

from tournaments.models import Event


class SeedingForm(forms.ModelForm):
    """Only for its field: an action saves it."""

    class Meta:
        model = Event
        fields = ("seed_by_rating",)
