import pytest
from django.conf import settings
from django.utils.module_loading import import_string

TASKS = [*settings.TASKS_AFTER_RESULT, *settings.TASKS_AFTER_STANDINGS, *settings.TASKS_THAT_CATCH_UP]


@pytest.mark.parametrize("name", TASKS)
def test_a_worker_knows_every_task_that_the_settings_name(name):
    assert import_string(name).name == name
    assert name.rpartition(".")[0] in settings.CELERY_IMPORTS


@pytest.mark.parametrize("name", [*settings.BEFORE_DRAW, *settings.BEFORE_UPGRADE, *settings.ERASE_HOOKS])
def test_every_hook_that_the_settings_name_exists(name):
    assert callable(import_string(name))
