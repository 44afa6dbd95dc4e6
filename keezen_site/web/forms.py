from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Gives every form the same look."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
