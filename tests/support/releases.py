"""Later releases of `bridge_town.py`, made as an author makes them: by editing its text."""

import tempfile
from pathlib import Path

import eventcore as ec

FIRST = Path(__file__).with_name("bridge_town.py").read_text()


class Release:
    """The game's file with some edits, as `{old text: new text}`.

    Each of `migrations` is the body of a function of `save`, and raises the rules version by one.
    """

    def __init__(self, folder, edits=(), *migrations, source=FIRST):
        for old, new in dict(edits).items():
            assert old in source, old
            source = source.replace(old, new)
        functions = [f"def to_{n}(save):\n    {it}\n" for n, it in enumerate(migrations, 2)]
        chain = ", ".join(f"{n}: to_{n + 1}" for n in range(1, len(migrations) + 1))
        more = f"Info('town', rules_version={len(migrations) + 1}, migrations={{{chain}}}, "
        self.path = Path(tempfile.mkdtemp(dir=folder), "town.py")
        self.path.write_text("\n".join([source.replace('Info("town", ', more), *functions]))
        self.game = ec.load_game(plugins=[self.path])
        self.module = self.game.plugins[0].module

    def load(self, save, **more):
        return ec.Session.loads(save, plugins=[self.module], **more)
