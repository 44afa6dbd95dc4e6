"""What the tests of several subjects need to call the API."""

from django.core.files.uploadedfile import SimpleUploadedFile

EVENTS = "/api/v1/events/"
BASE = f"{EVENTS}test-cup/"
RESULT = f"{BASE}rounds/1/tables/1/result/"
NEW = {"name": "Test cup", "date": "2027-03-13", "format": "swiss", "rounds": 5, "scoring": "nk", "rules": "keezen"}


def upload(api, text):
    return api.post(f"{BASE}import/", {"file": SimpleUploadedFile("list.csv", text.encode())}, format="multipart")


def teams(count):
    return "Team;Speler 1;Speler 2\n" + "".join(f"Team {n};Anna {n}x;Bram {n}y\n" for n in range(1, count + 1))
