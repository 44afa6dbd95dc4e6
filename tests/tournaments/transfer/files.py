"""Makes event files, and changes them as a text editor would."""

import io
import json
import zipfile

from tests.helpers import BY
from tournaments.transfer.contents import parts
from tournaments.transfer.event_file import download_event, upload_event
from tournaments.transfer.rows import columns


def file_of(event):
    file = io.BytesIO()
    download_event(event, file)
    return file.getvalue()


def upload(organiser, data, **options):
    return upload_event(organiser.organisation, BY, io.BytesIO(data), **options)


def contents(event, *left_out):
    """Every stored value of the event but its keys, which differ between installations."""
    found = {}
    for model, way in parts().items():
        fields = model._meta.concrete_fields
        names = [
            field.name for field in fields if not (field.is_relation or field.primary_key or field.name in left_out)
        ]
        found[model.__name__] = list(model._base_manager.filter(**{way: event}).order_by("pk").values_list(*names))
    found["AuditEntry"] = [row for row in found["AuditEntry"] if "Event uploaded" not in row]
    return found


def rewritten(data, name, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member).decode()) if member == name else old.read(member))
    return file.getvalue()


def with_first_row(data, model, **values):
    def change(text):
        first, *rest = text.splitlines()
        row = dict(zip(columns(model), json.loads(first), strict=True)) | values
        return "\n".join([json.dumps(list(row.values())), *rest])

    return rewritten(data, f"{model._meta.label_lower}.jsonl", change)


def with_column(data, model, name, value, instead_of=None):
    """With one more column, or with one under another name."""
    label = model._meta.label_lower

    def change(text):
        manifest = json.loads(text)
        names = manifest["tables"][label]["columns"]
        names[:] = [name if each == instead_of else each for each in names] if instead_of else [*names, name]
        return json.dumps(manifest)

    def lengthen(text):
        return "\n".join(json.dumps([*json.loads(line), value]) for line in text.splitlines())

    data = rewritten(data, "keezen.json", change)
    return data if instead_of else rewritten(data, f"{label}.jsonl", lengthen)
