"""Counts the forms that two turns take in the browser, on a real board and with real dice.

    python tests/benchmarks/real_board.py [OTHER_PYTHON]

Every form that is sent counts, also Play on and the players' choices. The table answers truthfully
from a board whose names are not the demo's, and enters no map beforehand. Given the Python of
another installation, such as the last release, it counts there too, with the same dice.
"""

import html
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

import httpx2

import eventcore as ec

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from real_table import other_board, truth
from serving import Campaign, Server, hidden

GAMES, SEEDS, TURNS = ("eu_period6", "america_deck", "global40"), range(20), 2


class Table:
    """People who read the pages. `counts` has the forms that they send, and the inputs on them."""

    def __init__(self, client, link, name, seed):
        self.game, self.seed = ec.load_game(name), seed
        self.board, self.read, self.counts = other_board(self.game), 0, Counter()
        self.pages = Campaign.start(client, link, name, board="real", dice="physical")

    def play(self):
        while (save := self.pages.save())["state"]["now"]["turn"] <= TURNS:
            for record in save["log"][self.read :]:
                if record["kind"] == "effect":
                    self.board.apply(self.game.from_data(record["effect"], ec.Effect))
            self.read = len(save["log"])
            self.counts["forms"] += 1
            time.sleep(0.1)  # The server takes 50 requests a second.
            page = self.pages.page(**{"as": "*"})
            if form := re.search(r'<form id="(decision|coming)-.*?</form>', page, re.DOTALL):
                self.answer(form[0])
            else:
                self.pages.do("/play")
        return self.counts

    def answer(self, form):
        self.counts["with questions"] += 1
        data = hidden(form) | dict.fromkeys(re.findall(r'name="(now-[^"]+)"', form), "yes")
        for part in re.split(r'class="question\b', form)[1:]:
            prompt = html.unescape(re.search(r"<(?:legend|span)>(.*?)</", part)[1])
            name = re.search(r'name="([^".]+)', part)[1]
            self.counts["inputs"] += 1
            decision = self.question_in(prompt)
            answer = truth(self.game, self.board, decision) if decision else self.roll(prompt, part)
            data |= typed(name, answer, part)
        path = re.search(r'action="[^"]*(/[^"]+)"', form)[1]
        response = self.pages.client.post(self.pages.url + path, data=data)
        assert response.status_code == 200, response.text

    def question_in(self, prompt):
        """Return the question about the board that a prompt stands for, if it is one."""
        prompt = prompt.replace("rebellion of event 12:V", "rebellion of period V")
        for question in self.game.cached(questions):
            pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(question.text))
            if found := re.fullmatch(pattern, prompt):
                arguments = {
                    name: value_of(text, question, name) for name, text in found.groupdict().items()
                }
                arguments = {name: arguments[name] for name in question.parameters}
                return ec.Decision(0, "", "", (), question=question.name, arguments=arguments)
        return None

    def roll(self, prompt, part):
        """Return a roll, a card or a choice. Each purpose has its own dice, in any version."""
        purpose = re.sub(r" (Roll again on|\d+ of \d+\.).*", "", prompt)
        self.counts[purpose] += 1
        random = Random(f"{self.seed} {purpose} {self.counts[purpose]}")
        if dice := re.match(r"Roll (\w+)", prompt):
            again = re.search(r"Roll again on ([\d, ]+)", prompt)
            while True:
                total = ec.Dice(dice[1]).roll(random.randrange)
                if not again or str(total) not in again[1].split(", "):
                    return total
        if limits := re.search(r'min="(-?\d+)" max="(-?\d+)"', part):
            return random.randint(*map(int, limits.groups()))
        options = re.findall(r'(?:type="radio" name="[^"]+"|<option) value="([^"]+)"', part)
        cards = Counter(it for deck in self.game.decks.values() for it in deck.cards)
        return html.unescape(random.choices(options, [cards[it] or 1 for it in options])[0])


def questions(game):
    """Longer texts come first, since "at war with anyone" also fits "at war with {b}"."""
    return sorted(ec.questions(game.info.world).values(), key=lambda it: -len(it.text))


def value_of(text, question, name):
    titles = getattr(question.limits.get(name), "known", ())
    ids = {title: id for id, title in titles.items()} if isinstance(titles, dict) else {}
    return int(text) if question.parameters[name] is int else ids.get(text, text)


def typed(name, answer, part):
    """Return what a browser sends for an answer."""
    if isinstance(answer, dict):
        return {f"{name}.{key}": str(it) for key, it in answer.items()}
    if answer in (None, []) and f'"{name}.none-at-all"' in part:
        return {f"{name}.none-at-all": "yes"}
    if "data-add" in part:
        rows = {f"{name}.{at}": it for at, it in enumerate(answer)}
        return {name: [*range(len(answer))], **rows}
    if isinstance(answer, list):
        return {name: "\n".join(answer) if "<textarea" in part else answer}
    return {name: "" if answer is None and 'value="None"' not in part else str(answer)}


def medians(python, name):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "web.sqlite"), program=[python, "-m", "eventcore"]) as server,
        httpx2.Client(follow_redirects=True, timeout=120, trust_env=False) as client,
    ):
        counts = [Table(client, server.link, name, seed).play() for seed in SEEDS]
    return [
        statistics.median(it[key] for it in counts) for key in ("forms", "with questions", "inputs")
    ]


if __name__ == "__main__":
    for name in GAMES:
        own, *others = (medians(it, name) for it in (sys.executable, *sys.argv[1:]))
        for forms, asking, inputs in (own, *others):
            ratios = f"{own[0] / forms:.2f} and {own[1] / asking:.2f}"
            print(f"{name}: {forms} forms, {asking} with {inputs} questions. Ratios {ratios}")
