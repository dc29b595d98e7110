"""`eventcore translate`."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from eventcore import Game, InputError, Plugin, Tool, quoted
from eventcore._translating.texts import find_tool, texts_of
from eventcore.cli._arguments import with_game
from eventcore.cli._files import OutputFile
from eventcore.cli._output import Page, warn
from eventcore.languages import files_in, folder_of, tag_of


def _with_game_or_tool(command: Callable[..., int]) -> Callable[..., int]:
    @wraps(load := with_game(command))
    def run(game: str, options: Any, expansions: Any, plugins: Any, **others: Any) -> Any:
        if tool := find_tool(game):
            return command(tool, **others)
        return load(game, options, expansions, plugins, **others)

    return run


@click.command("translate", short_help="Write or update a plugin's catalogue, and compile it.")
@_with_game_or_tool
@click.option(
    "--language",
    "languages",
    metavar="CODE",
    multiple=True,
    help="Such as de or pt-BR. By default, each that has a .po file.",
)
@click.option("--into", metavar="FOLDER", help="Keep the files there, not beside the plugin.")
@click.option("--check", is_flag=True, help="Change nothing. Fail unless all is translated.")
def command(game: Game[Any] | Tool, languages: Sequence[str], into: str | None, check: bool) -> int:
    """Write or update the .po file with every text of GAME, and compile it.

    GAME may also be a tool plugin, or `eventcore` for eventcore's own texts. With --expansion,
    the file is that of the last expansion. Run it again after you have edited the file.
    """
    from eventcore._translating import catalogues

    plugin = game if isinstance(game, Tool) else game.plugins[-1]
    texts = texts_of(plugin, None if isinstance(game, Tool) else game)
    folder = _folder(plugin, into, writes=not check)
    present = dict(files_in(folder, plugin.name, ".po"))
    shipped = dict(files_in(folder_of(plugin) or folder, plugin.name, ".po"))
    if not (languages or present):
        raise InputError(f"{folder} has no catalogue of {plugin.name} yet. Give --language.")
    problems = [*catalogues.faults(folder, plugin, texts)] if check else []
    for language in dict.fromkeys(map(tag_of, languages or present)):
        path = present.get(language, folder / f"{plugin.name}.{language}.po")
        start = present.get(language) or (not check and shipped.get(language))
        old = catalogues.read(start) if start else catalogues.new(plugin.name, language)
        catalogue = catalogues.updated(old, texts, language)
        left = catalogues.untranslated(catalogue)
        if not check:
            folder.mkdir(parents=True, exist_ok=True)
            OutputFile(path, force=True).write(catalogues.as_po(catalogue))
            OutputFile(path.with_suffix(".mo"), force=True).write(catalogues.as_mo(catalogue))
            problems += catalogues.mistakes(catalogue, path)
        elif left:
            problems.append(f"{path.name} lacks translations, such as that of {quoted(left[0])}.")
        count = sum(1 for it in catalogue if it.id and not it.context)
        Page().line(f"{path}: {count - len(left)} of {count} texts are translated.")
    for problem in problems:
        warn(f"eventcore: {problem}")
    return 1 if problems else 0


def _folder(plugin: Plugin | Tool, into: str | None, *, writes: bool) -> Path:
    own = Path(into) if into else folder_of(plugin)
    if own is None or (writes and not into and {"site-packages", "dist-packages"} & {*own.parts}):
        raise InputError(f"The next upgrade of {plugin.name} would drop your work. Give --into.")
    return own
