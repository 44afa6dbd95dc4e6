from django import forms

from tournaments.models import RollOfHonour


class RollForm(forms.ModelForm):
    """Only for its fields: an action saves them."""

    class Meta:
        model = RollOfHonour
        fields = ("name", "public")
