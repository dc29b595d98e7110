"""What is kept in memory, and what is read from the data file."""

import eventcore
import fair
from eventcore_web.store import Store
from serving import Campaign


def count_lines_read(monkeypatch):
    counts, lines = [], Store.lines

    def counted(*arguments):
        counts.append(len(found := lines(*arguments)))
        return found

    monkeypatch.setattr(Store, "lines", counted)
    return counts


def test_a_move_and_its_pages_load_nothing(start, monkeypatch):
    game = start()
    urls, reads = game.links().values(), count_lines_read(monkeypatch)
    for _ in range(3):
        game.do("/play")
        for url in urls:
            assert game.client.get(url).is_success
    assert reads == []


def test_a_move_that_fails_leaves_the_kept_game_as_it_was(start):
    game, twin = start(seed=1), start(seed=1)
    assert game.post("/rulings", {"ruling.event": "collapse"}, kind="force", why="No").is_error
    for each in (game, twin):
        each.do("/play")
    assert game.save() == twin.save()


def test_an_old_page_of_the_chronicle_reads_only_its_own_records(client, link, monkeypatch):
    session = eventcore.Session(eventcore.load_game(plugins=[fair]), seed=1)
    while len(session.log) < 1000:
        session.play_turn()
    files = {"save": session.dumps().encode()}
    game = Campaign(client, client.post(f"{link}/from-save", files=files))
    reads = count_lines_read(monkeypatch)
    assert "<h2>Turn 1</h2>" in game.page("/chronicle", before=300)
    assert sum(reads) < 310
