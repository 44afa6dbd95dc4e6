from celery import Task

from keezen_site.backup.copies import make_owed_copy
from keezen_site.backup.erasing import finish_erasing
from keezen_site.celery import app
from referee import tasks as referee_tasks
from tournaments import tasks
from tournaments.background import dispatch

TASKS = [each for module in (tasks, referee_tasks) for each in vars(module).values() if isinstance(each, Task)]


def test_a_worker_knows_every_task():
    assert tasks.send_mail in TASKS
    assert [task for task in TASKS if task.name not in app.tasks] == []


def test_every_task_that_looks_for_owed_work_is_run_by_a_server():
    named = {task for task in TASKS if task.__name__.startswith("catch_up_")}
    assert set(dispatch._catching_up) == {*named, finish_erasing, make_owed_copy}
