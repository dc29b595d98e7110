"""Running the plugins' migrations on a save's data, and on old records as they are read."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import combinations
from typing import Any

import attrs

from eventcore._engine.data.files import Unreadable
from eventcore._engine.definitions.event import Event
from eventcore._engine.loading.game import Game
from eventcore._engine.names import slug
from eventcore._engine.saving.layout import Header, OldRecords, versions_of
from eventcore._upgrading.formats import climb
from eventcore._upgrading.old_save import OldSave

_MOST_NEW_FIELDS = 6
_HASH = re.compile(r"-[0-9a-f]{10}$")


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
            first, chain = old.rules.get(name, version), plugin.info.migrations
            try:
                climb(save, first, version, chain, name, "rules")
            except Unreadable as problem:
                raise Unreadable(
                    f"on the old records, where save.world is None, {problem}"
                ) from problem
        for old_id, new_id in old.renamed.items():
            save.rename_event(old_id, new_id)
    return log


def changed_ids(header: Header, game: Game[Any], in_use: set[str]) -> dict[str, str]:
    """Return the new id of each event that has one although no migration says so.

    An event's id grows when its class gets a field. That of a `Text` ends in a hash of its words.
    That of an expansion's event depends on whether the game has an event of the same name.
    """
    gone, found = in_use - game.events.keys(), dict[str, str]()
    by_class, by_title = defaultdict(list), defaultdict(list)
    for id, event in game.events.items():
        by_class[type(event)].append(event)
        by_title[_HASH.sub("", id)].append(id)
    for events in by_class.values() if gone else ():
        guesses = _earlier_ids(events)
        found |= max(guesses, key=lambda it: (len(it.keys() & gone), len(it)), default={})
    titles = Counter(_HASH.sub("", id) for id in in_use)
    for id in gone:
        if titles[title := _HASH.sub("", id)] == len(by_title[title]) == 1 and title != "text":
            found[id] = by_title[title][0]
    found = {old: id for old, id in found.items() if old in gone}
    for plugin in game.plugins[1:]:
        own = game.own_events.get(plugin.name, {})
        # Before format 3 there is no list, and each that a hook gave had its plain id.
        saved: Collection[str] = [it for it in own if own[it] not in game.unlisted]
        if header.outline:
            saved = header.outline.own_events.get(plugin.name, ())
        for plain, id in own.items():
            other = slug(f"{plugin.info.name} {plain}") if id == plain else plain
            if id not in saved and other in saved:
                found[other] = id
    return found


def _earlier_ids(events: Sequence[Event]) -> Iterator[dict[str, str]]:
    """For each set of a class's fields that may be new, give its events' ids by their old ones."""
    kind: Any = type(events[0])
    if kind._id or kind.id is not Event.id:
        return
    defaults = [it for it in attrs.fields(kind)[::-1] if it.default is not attrs.NOTHING]
    for count in range(1, _MOST_NEW_FIELDS + 1):
        for new in combinations(defaults[:_MOST_NEW_FIELDS], count):
            yield {
                event._default_id(without=[it.name for it in new]): event.id
                for event in events
                if all(
                    hasattr(it.default, "factory") or getattr(event, it.name) == it.default
                    for it in new
                )
            }
