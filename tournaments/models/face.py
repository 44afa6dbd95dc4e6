"""The images of an event's logo and sponsors."""

from django.db import models


class FaceImage(models.Model):
    """A re-encoded image. The event's own row names those that it shows, so that a page needs no query for them."""

    event = models.ForeignKey("Event", models.CASCADE, related_name="face_images")
    name = models.CharField(max_length=40, help_text="A digest of the content, and `.png` or `.jpg`.")
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "name"], name="one_image_a_name")]

    def __str__(self) -> str:
        return self.name
