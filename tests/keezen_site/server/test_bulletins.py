from keezen_site.models import Bulletin
from keezen_site.server import bulletins


def test_news_is_read_once_and_keeps_its_number(database):
    bulletins.write({"old:1": 0})
    reader = bulletins.Reader()
    for news in ({"entry:1": 7, "log:2": 3}, {"entry:1": 0, "log:2": 4}):
        bulletins.write(news)
    assert [reader.read(), reader.read()] == [{"entry:1": 7, "log:2": 4}, {}]


def test_a_bulletin_that_commits_after_a_later_one_is_still_read(database):
    bulletins.write({"old:1": 0})
    reader = bulletins.Reader()
    early = reader.latest + 1
    Bulletin.objects.create(pk=early + 1, news={"staff:2": 0})
    assert reader.read() == {"staff:2": 0}
    Bulletin.objects.create(pk=early, news={"staff:1": 0})
    assert [reader.read(), reader.read()] == [{"staff:1": 0}, {}]


def test_only_the_latest_are_kept(database, monkeypatch):
    monkeypatch.setattr(bulletins, "KEPT", 20)
    for _ in range(60):
        bulletins.write({"staff:1": 0})
    assert 20 <= Bulletin.objects.count() < 22
