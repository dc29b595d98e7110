"""Recognising the data files of a save when their name, or only their bytes, have changed."""

from collections.abc import Iterable, Mapping

import attrs

from eventcore._engine.loading.plugin import Plugin, open_plugin


def reopened(plugin: Plugin, name: str, fingerprint: str) -> Plugin | None:
    """Return the plugin as a save knows it, if it has the files of that fingerprint."""
    if (plugin.info.name, plugin.info.fingerprint) == (name, fingerprint):
        return plugin
    module = plugin.info.reopen(name, fingerprint) if plugin.info.reopen else None
    other = open_plugin(module, name) if module else None
    return (
        attrs.evolve(plugin, module=module, info=other.info) if isinstance(other, Plugin) else None
    )


def find_files(saved: Mapping[str, str], opened: Iterable[object]) -> tuple[list[object], bool]:
    """Return the plugins, reopened for a save's fingerprints, and whether each was found."""
    plugins, left = list(opened), {key.rpartition(".")[2]: it for key, it in saved.items()}
    given = {n: it for n, it in enumerate(plugins) if isinstance(it, Plugin)}
    names = {it.info.name for it in given.values()}
    for index, plugin in given.items():
        for name in [plugin.info.name] if plugin.info.name in left else left.keys() - names:
            if found := reopened(plugin, name, left[name]):
                plugins[index] = found
                del left[name]
                break
    return plugins, not left
