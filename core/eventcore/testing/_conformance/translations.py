"""The check of a plugin's catalogues, and the list of texts that none could translate."""

from eventcore import InputError
from eventcore._translating.texts import in_source, texts_of
from eventcore.languages import files_in, folder_of
from eventcore.testing._conformance.differences import Fault
from eventcore.testing._conformance.playthrough import CheckRun


def language(run: CheckRun) -> str:
    """Check the expansions that are on, or else the game."""
    done, built, wants_all = "no catalogue", [], "language" in run.plan.only
    for plugin in run.game.plugins[1:] or run.game.plugins:
        built += [
            f"{file}:{it.line}: {it.text}" for file, it in in_source(plugin) if it.kind == "built"
        ]
        folder = folder_of(plugin)
        if folder and any(files_in(folder, plugin.name, ".[mp]o")):
            try:
                from eventcore._translating.catalogues import faults
            except InputError as error:
                done = f"not checked: {error}"
                continue
            if found := [*faults(folder, plugin, texts_of(plugin, run.game))]:
                raise Fault(
                    "\n".join([*found, "Mend the .po file, and run `eventcore translate`."])
                )
            done, wants_all = "the catalogues are up to date", True
    if not built:
        return done
    done += f"; texts that cannot be translated without say(): {len(built)}"
    return "\n".join([done, *built]) if wants_all else f"{done}; --only language lists them"
