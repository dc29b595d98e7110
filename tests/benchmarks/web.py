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
from contextlib import ExitStack, contextmanager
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
        warm_up = Group(client, server, "warm-up")  # The first moves import and compile much.
        while not warm_up.is_at(GAME.date(25)):
            warm_up.move()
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


def cost_of_a_move(pythons, turns=200):
    """Return each server's processor time for a move with open pages. They take turns to move."""
    pages, last_date = len(pythons) * PAGES_OF_EACH, GAME.date(turns + 1)
    all_open = threading.Barrier(pages + 1, timeout=PATIENCE_SECONDS)
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(python)) for python in pythons]
        pool = stack.enter_context(ThreadPoolExecutor(pages))
        groups = [Group(client, server, seed=1) for client, server in servers]
        watching = open_pages(pool, groups, last_date, all_open)
        processes = [psutil.Process(server.process.pid) for _, server in servers]
        all_open.wait()
        before = [sum(it.cpu_times()[:2]) for it in processes]
        moves = [0] * len(groups)
        while playing := [at for at, it in enumerate(groups) if not it.is_at(last_date)]:
            for at in playing:
                groups[at].move()
                moves[at] += 1
        for page in watching:
            page.result()
        after = [sum(it.cpu_times()[:2]) for it in processes]
    return [(end - start) / count for start, end, count in zip(before, after, moves, strict=True)]


def load_test(python, campaigns=CAMPAIGNS, turns=TURNS):
    """All campaigns play at once while their pages are open. Return the seconds of each move."""
    pages, last_date = campaigns * PAGES_OF_EACH, GAME.date(turns + 1)
    all_open = threading.Barrier(pages + campaigns, timeout=PATIENCE_SECONDS)

    def play(group):
        all_open.wait()
        times = []
        while not group.is_at(last_date):
            times.append(group.move())
        return times

    with serving(python) as (client, server), ThreadPoolExecutor(pages + campaigns) as pool:
        groups = [Group(client, server, seed) for seed in range(campaigns)]
        watching = open_pages(pool, groups, last_date, all_open)
        times = [seconds for of_group in pool.map(play, groups) for seconds in of_group]
        for page in watching:
            page.result()
        for group in groups if python == sys.executable else ():
            expected = session_after(turns, group.seed, lambda decision: decision.options[0])
            saved = eventcore.Session.loads(group.campaign.page("/save"), game=GAME)
            assert (saved.world, len(saved.log)) == (expected.world, len(expected.log))
    return times


def open_pages(pool, groups, last_date, all_open):
    return [pool.submit(it.watch, url, last_date, all_open) for it in groups for url in it.urls]


def main(pythons, rounds=3):
    ratio = late_move_against_early()
    print(f"A move in the browser at turn 1,000 against one at turn 10: {ratio:.2f}", flush=True)
    costs = cost_of_a_move(pythons)
    loads = zip(*([load_test(it) for it in pythons] for _ in range(rounds)), strict=True)
    for python, cost, runs in zip(pythons, costs, loads, strict=True):
        times = sorted(runs, key=statistics.median)[rounds // 2]
        print(
            f"{python}\n  A move with {PAGES_OF_EACH} open pages takes the server "
            f"{1000 * cost:.1f} ms of processor time.\n"
            f"  {CAMPAIGNS} campaigns, {CAMPAIGNS * PAGES_OF_EACH} open pages: {len(times)} moves; "
            f"the median took {statistics.median(times):.2f} s, the slowest {max(times):.2f} s."
        )


if __name__ == "__main__":
    main([sys.executable, *sys.argv[1:]])
