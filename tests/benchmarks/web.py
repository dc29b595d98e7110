"""Measures `eventcore web` on the loopback address. It stops by itself.

    python tests/benchmarks/web.py [OTHER_PYTHON]

It prints what a late move costs against an early one, what a move costs the server while four
pages are open, and the load test. Given the Python of another installation, such as the last
release, it measures the last two there as well, by turns.
"""

import html
import re
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx2
import psutil

import eventcore

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from serving import Campaign, Server, hidden

CAMPAIGNS, PAGES_OF_EACH, TURNS = 50, 4, 6
PATIENCE_SECONDS = 300
GAME = eventcore.load_game("eia")


class PatientClient(httpx2.Client):
    """Waits when the server says that the referee's one link is asking too fast."""

    def request(self, *arguments, **named):
        while (response := super().request(*arguments, **named)).status_code == 429:
            time.sleep(int(response.headers["retry-after"]))
        return response


@contextmanager
def serving(python=sys.executable):
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=0)
    client = PatientClient(timeout=PATIENCE_SECONDS, limits=limits, trust_env=False)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"{folder}/web.sqlite", program=[python, "-m", "eventcore"], cwd=folder) as server,
        client,
    ):
        yield client, server
        assert not server.errors, server.errors


class Group:
    """Plays a campaign of eia through its forms, always with the first option."""

    def __init__(self, client, server, seed, turns=0):
        self.client, self.seed = client, seed
        if turns:
            save = session_after(turns, seed).dumps().encode()
            started = client.post(f"{server.link}/from-save", files={"save": save})
        else:
            started = client.post(f"{server.link}/games/eia/new", data={"seed": seed})
        self.campaign = Campaign(client, client.get(started.next_request.url))
        self.page = self.campaign.page()
        self.urls = [*self.campaign.links().values()][:PAGES_OF_EACH]

    def is_at(self, date):
        return f"<h1>{date}</h1>" in self.page

    def move(self):
        """Make the next move, load the page that shows it, and return the seconds for both."""
        if question := re.search(r'class="card call".*?</form>', self.page, re.DOTALL):
            option = re.search(r'(?:name="answer" value|<option value| min)="([^"]+)"', question[0])
            path, form = "answer", {**hidden(question[0]), "answer": html.unescape(option[1])}
        else:
            path, form = "play", {"version": hidden(self.page)["version"], "whole_turn": "yes"}
        start = time.perf_counter()
        response = self.client.post(f"{self.campaign.url}/{path}", data=form)
        assert response.status_code == 303, response.text
        self.page = self.campaign.page(**{"as": "*"})
        return time.perf_counter() - start

    def watch(self, url, last_date, has_opened):
        """Keep a page open until it shows a date."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:  # The server ends a stream now and then.
            with self.client.stream("GET", url, headers={"accept": "text/event-stream"}) as stream:
                for line in stream.iter_lines():
                    if f"<h1>{last_date}</h1>" in line:
                        return
                    if has_opened and line.startswith("data:"):
                        has_opened.wait()
                        has_opened = None
        raise AssertionError("A page missed the last move.")


def session_after(turns, seed, decider=None):
    session = eventcore.Session(GAME, seed=seed, decider=decider or eventcore.random_decider(seed))
    for _ in range(turns):
        session.play_turn()
    return session


def late_move_against_early(rounds=15, moves=12):
    """In each round, a campaign at turn 1,000 and one at turn 10 take turns to move."""
    ratios = []
    with serving() as (client, server):
        for seed in range(rounds):
            late, early = (Group(client, server, seed, turns) for turns in (1000, 10))
            times = [(late.move(), early.move()) for _ in range(moves)]
            ratios.append(sum(it for it, _ in times) / sum(it for _, it in times))
    return statistics.median(ratios)


def play_at_once(python, campaigns, turns):
    """All campaigns play while their pages are open.

    Return the seconds that each move took, and the server's processor time for all of them.
    """
    pages, last_date = campaigns * PAGES_OF_EACH, GAME.date(turns + 1)
    all_open = threading.Barrier(pages + campaigns + 1, timeout=PATIENCE_SECONDS)

    def play(group):
        all_open.wait()
        times = []
        while not group.is_at(last_date):
            times.append(group.move())
        return times

    with serving(python) as (client, server), ThreadPoolExecutor(pages + campaigns) as pool:
        warm_up = Group(client, server, "warm-up")  # The first moves import and compile much.
        while not warm_up.is_at(GAME.date(25)):
            warm_up.move()
        groups = [Group(client, server, seed) for seed in range(campaigns)]
        watching = [
            pool.submit(group.watch, url, last_date, all_open)
            for group in groups
            for url in group.urls
        ]
        playing, process = pool.map(play, groups), psutil.Process(server.process.pid)
        all_open.wait()
        start = sum(process.cpu_times()[:2])
        times = [seconds for of_group in playing for seconds in of_group]
        for page in watching:
            page.result()
        processor = sum(process.cpu_times()[:2]) - start
        for group in groups if python == sys.executable else ():
            expected = session_after(turns, group.seed, lambda decision: decision.options[0])
            saved = eventcore.Session.loads(group.campaign.page("/save"), game=GAME)
            assert (saved.world, len(saved.log)) == (expected.world, len(expected.log))
    return times, processor


def main(pythons, rounds=3):
    ratio = late_move_against_early()
    print(f"A move in the browser at turn 1,000 against one at turn 10: {ratio:.2f}", flush=True)
    moves, loads = ({python: [] for python in pythons} for _ in range(2))
    for python in pythons * rounds:
        times, processor = play_at_once(python, campaigns=1, turns=60)
        moves[python].append(processor / len(times))
        times, _ = play_at_once(python, CAMPAIGNS, TURNS)
        loads[python].append((statistics.median(times), max(times), len(times)))
    for python in pythons:
        median, slowest, count = sorted(loads[python])[rounds // 2]
        print(
            f"{python}\n  A move with {PAGES_OF_EACH} open pages takes the server "
            f"{1000 * statistics.median(moves[python]):.1f} ms of processor time.\n"
            f"  {CAMPAIGNS} campaigns, {CAMPAIGNS * PAGES_OF_EACH} open pages: {count} moves; "
            f"the median took {median:.2f} s, the slowest {slowest:.2f} s."
        )


if __name__ == "__main__":
    main([sys.executable, *sys.argv[1:]])
