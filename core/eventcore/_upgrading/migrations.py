"""Running the plugins' migrations on a save's data, and on old records as they are read."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import combinations
from typing import Any

import attrs

from eventcore._engine.data.files import Unreadable
from eventcore._engine.definitions.event import Event
from eventcore._engine.loading.game import Game
from eventcore._engine.names import class_id, slug
from eventcore._engine.saving.layout import Header, OldRecords, versions_of
from eventcore._upgrading.formats import climb
from eventcore._upgrading.old_save import OldSave

_MOST_NEW_FIELDS = 6


def migrate(data: dict[str, Any], versions: Mapping[str, int], game: Game[Any]) -> OldSave:
    """Raise a save's data from those rules versions to the game's."""
    save = OldSave(data)
    for plugin in (*game.plugins, *game.retired_plugins):
        info, name = plugin.info, plugin.name
        if name not in versions:
            raise Unreadable(f"$.rules: it has no rules version for {name}")
        climb(save, versions[name], info.rules_version, info.migrations, name, "rules")
    return save


def as_read_now(log: list[Any], start: int, history: Sequence[OldRecords], game: Game[Any]) -> Any:
    """Return the data of the records from index `start` on, as the present rules read it."""
    upto = [(it, max(it.before - start, 0)) for it in history]
    log = [*deepcopy(log[: upto[-1][1]]), *log[upto[-1][1] :]]
    for nth, (old, end) in enumerate(upto):
        # Each upgrade takes all the records before it one step further.
        following = history[nth + 1].rules if nth + 1 < len(history) else {}
        options = dict(old.options)
        save = OldSave({"log": log[:end], "state": None, "world": None, "options": options})
        for plugin in (*game.plugins, *game.retired_plugins) if end else ():
            name, version = plugin.name, following.get(plugin.name, versions_of(game)[plugin.name])
            climb(
                save, old.rules.get(name, version), version, plugin.info.migrations, name, "rules"
            )
        for old_id, new_id in old.renamed.items():
            save.rename_event(old_id, new_id)
    return log


def changed_ids(header: Header, game: Game[Any], in_use: set[str]) -> dict[str, str]:
    """Return the new id of each of `in_use` that has one although no migration says so.

    An event's id grows when its class gets a field. That of an expansion's event depends on
    whether the game has an event of the same name.
    """
    found = {old: id for id, event in game.events.items() for old in _earlier_ids(event)}
    found = {old: id for old, id in found.items() if old not in game.events}
    for plugin in game.plugins[1:]:
        own = game.own_events.get(plugin.name, {})
        # Before format 3 there is no list, and each of them had its plain id.
        saved = header.outline.own_events.get(plugin.name, ()) if header.outline else own
        for plain, id in own.items():
            other = slug(f"{plugin.info.name} {plain}") if id == plain else plain
            if id not in saved and other in saved:
                found[other] = id
    return {old: id for old, id in found.items() if old in in_use}


def _earlier_ids(event: Event) -> list[str]:
    """Return the ids that an event had before its class got fields with defaults."""
    if type(event)._id or type(event).id is not Event.id:
        return []
    fields = attrs.fields(type(event))  # type: ignore[arg-type]
    defaults = {it.name: it.default for it in fields if it.default is not attrs.NOTHING}
    new = [
        name
        for name, default in defaults.items()
        if getattr(event, name) == default or hasattr(default, "factory")
    ][-_MOST_NEW_FIELDS:]
    parts = event._id_parts()
    return [
        slug(
            "-".join(
                [
                    class_id(type(event).__name__),
                    *(str(parts[it]) for it in parts if it not in without),
                ]
            )
        )
        for count in range(1, len(new) + 1)
        for without in combinations(new, count)
    ]
