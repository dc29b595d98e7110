"""The form for a game's options and expansions."""

from collections.abc import Sequence
from typing import Any

import attrs

from eventcore import ExpansionInfo, Game, GameInfo, say
from eventcore_web.fields import Checkboxes, Choice, Part, Sent
from eventcore_web.forms import for_option
from eventcore_web.words import PageWord


@attrs.frozen
class Settings:
    """Offers `expansions` for a game, and is filled in with the settings that `game` has."""

    game: Game[Any]
    expansions: Sequence[ExpansionInfo]

    def inputs(self, plugin: GameInfo | ExpansionInfo) -> dict[str, Part]:
        """Return the inputs for the options of the game or of one expansion, by their names."""
        values = self.game.options
        return {
            f"option.{it.name}": for_option(it, values.get(it.name, it.default))
            for it in plugin.options
        }

    def read(self, sent: Sent) -> tuple[dict[str, Any], list[str]]:
        """Return the options and expansions that were sent."""
        names = Choice([(it.name, it.name) for it in self.expansions])
        chosen = Checkboxes(names).read(sent, "expansion", PageWord(say("Expansions")))
        plugins: list[GameInfo | ExpansionInfo] = [self.game.info]
        plugins += [it for it in self.expansions if it.name in chosen]
        options = {
            name.removeprefix("option."): part.field.read(sent, name, part.label)
            for plugin in plugins
            for name, part in self.inputs(plugin).items()
            if name in sent
        }
        return options, chosen
