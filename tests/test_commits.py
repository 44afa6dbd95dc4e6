from contextlib import suppress

import pytest
from django.db import transaction


@pytest.mark.parametrize("how", ["emulated", pytest.param("real", marks=pytest.mark.django_db(transaction=True))])
def test_callbacks_run_as_after_a_real_commit(database, how):
    assert transaction.get_connection().in_atomic_block == (how == "emulated")
    ran = []

    def later(name):
        transaction.on_commit(lambda: ran.append(name))

    later("at once")
    with transaction.atomic():
        later("outer")
        with transaction.atomic():
            later("inner")
        with suppress(ValueError), transaction.atomic():
            later("failed")
            raise ValueError
        assert ran == ["at once"]
    with transaction.atomic():
        later("rolled back")
        transaction.set_rollback(True)
    assert ran == ["at once", "outer", "inner"]
