"""Running `eventcore web` on the loopback address, and using its pages without a browser."""

import html
import json
import os
import re
import signal
import subprocess
import tempfile

from commands import EVENTCORE


class Server:
    """The command, in a process of its own. `link` is the referee's, without its last slash."""

    def __init__(self, data, *arguments, program=EVENTCORE, **how):
        self._command = [*program, "web", *arguments, "--data", data, "--no-browser"]
        self._how = how
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.port = 0
        self.start()

    def start(self):
        """Start it, on the same port as before if it has run before."""
        command = [str(it) for it in (*self._command, "--port", self.port)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._errors, text=True, **self._how
        )
        found = re.search(r"(http://127\.0\.0\.1:(\d+)/\w+)/$", self.process.stdout.readline())
        assert found, self.errors
        self.link, self.port = found[1], int(found[2])

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def stop(self, *, kill=os.name == "nt"):
        """Press Ctrl-C or kill it, and return what it printed after its first line."""
        self.process.kill() if kill else self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
        with self.process.stdout as rest:
            return rest.read()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.stop()
        self._errors.close()


def text_of(page):
    """What a page's HTML says, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def hidden(page):
    """The values of a page's hidden inputs."""
    found = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)">', page)
    return {name: html.unescape(value) for name, value in found}


class Campaign:
    """One campaign, through an httpx2 client that follows redirects. `url` is the referee's."""

    def __init__(self, client, started):
        assert started.status_code == 200, text_of(started.text)
        self.client, self.url = client, str(started.url)

    @classmethod
    def start(cls, client, link, game, files=None, **form):
        return cls(client, client.post(f"{link}/games/{game}/new", data=form, files=files))

    def page(self, path="", **query):
        response = self.client.get(self.url + path, params=query)
        assert response.status_code == 200, text_of(response.text)
        return response.text

    def post(self, path, form=None, **more):
        """Send one of the referee's forms, from a page that is up to date."""
        version = hidden(self.page())["version"]
        return self.client.post(self.url + path, data={"version": version, **(form or {}), **more})

    def do(self, path, form=None, **more):
        response = self.post(path, form, **more)
        assert response.status_code == 200, text_of(response.text)
        return response.text

    def rule(self, verb, **fields):
        form = {f"ruling.{name}": value for name, value in fields.items()}
        return self.do("/rulings", form, kind=verb, why="A test")

    def links(self):
        """The game page under each player's link, and under that of the "Onlookers"."""
        found = re.findall(r'value="([^"]+)" aria-label="Link for ([^"]+)"', self.page("/share"))
        path = self.url[self.url.rindex("campaigns/") :]
        return {html.unescape(who): link + path for link, who in found}

    def answer(self, url, answer):
        """Answer the question on the game page at `url`, and return the response."""
        form = hidden(self.client.get(url).text)
        return self.client.post(f"{url.partition('?')[0]}/answer", data={**form, "answer": answer})

    def save(self):
        return json.loads(self.page("/save"))
