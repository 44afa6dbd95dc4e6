"""Editing the article for the local paper."""

from django import forms
from django.utils.translation import gettext_lazy as _


class ArticleForm(forms.Form):
    """`basis` and `version` say which result and which saved text the page showed."""

    text = forms.CharField(label=_("The article"), required=False, widget=forms.Textarea({"rows": 16}))
    basis = forms.CharField(max_length=32, required=False, widget=forms.HiddenInput)
    version = forms.CharField(max_length=32, required=False, widget=forms.HiddenInput)
