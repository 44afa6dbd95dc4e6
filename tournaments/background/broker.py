"""Hands tasks to the Celery broker. A message that is not sent is no loss: its work is found again while it is owed."""

import logging
import time
from typing import Any

from celery import Task

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 2


class Broker:
    def __init__(self) -> None:
        self.failed_at: float | None = None

    def publish(self, task: "Task[..., None]", ids: tuple[int, ...], longest_queue: int) -> None:
        """Sends nothing while the broker is away, or while so many messages wait that the workers must be."""
        if self.failed_at is not None and time.monotonic() - self.failed_at < PAUSE_SECONDS:
            return
        try:
            with task.app.producer_or_acquire() as producer:
                queue: Any = task.app.amqp.default_queue(producer.channel)
                if queue.queue_declare().message_count < longest_queue:
                    task.apply_async(ids, producer=producer, retry=False)
        # Each transport has errors of its own.
        except Exception as error:
            if self.failed_at is None:
                logger.warning("The broker is away (%s). Results are kept, and counted when it is back.", error)
            self.failed_at = time.monotonic()
        else:
            if self.failed_at is not None:
                logger.warning("The broker is back.")
            self.failed_at = None
