"""The commands `import` and `export`."""

from pathlib import Path
from typing import Any

import click

from eventcore import Game, InputError, load_game, quoted, read_game
from eventcore.cli import OutputFile, Page, force_option, print_data, prints_data, with_game


@click.command("import", short_help="Turn table files into a plugin project.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--to",
    "folder",
    metavar="FOLDER",
    required=True,
    help="A new or empty folder. The game is named after it.",
)
@click.option(
    "--option", "options", metavar="KEY=VALUE", multiple=True, help="Set how the files are read."
)
def import_command(files: tuple[str, ...], folder: str, options: tuple[str, ...]) -> None:
    """Write a plugin project with a Python class for each row of the tables in FILE.

    It plays like the files. You then give rules to its events, one at a time.
    """
    from eventcore.forms import as_command
    from eventcore_tables.writing import project

    for option in options:
        if "=" not in option:
            raise InputError(f"--option takes KEY=VALUE, not {quoted(option)}.")
    values = dict(it.split("=", 1) for it in options)
    game = load_game(plugins=[read_game(files)], options=values)
    name, paths = project.write(game, Path(folder))
    page = Page()
    for line in (f"Wrote {folder}:", *(f"  {it}" for it in paths), "", "Next:"):
        page.line(line)
    for line in (as_command(["cd", folder]), 'pip install -e ".[test]"', "pytest"):
        page.line(line, lead="  ")
    page.line(f"eventcore play {name}", lead="  ")


@click.command("export", short_help="Write tables for a spreadsheet, a wiki or Foundry.")
@prints_data
@with_game
@click.argument("table", required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "markdown", "foundry"], case_sensitive=False),
    help="By default, what the suffix of --to says, or else csv.",
)
@click.option("--to", metavar="FILE|FOLDER", help="Write one file, or a file for each table.")
@force_option
def export_command(
    game: Game[Any], table: str | None, form: str | None, to: str | None, force: bool
) -> None:
    """Print GAME's tables and decks, or only TABLE, for a spreadsheet, a wiki or Foundry VTT.

    TABLE is an id or a title.
    """
    from eventcore_tables.writing.exports import FORMATS
    from eventcore_tables.writing.listing import listings

    given = Path(to or "").suffix.lower()
    if given in (".xlsx", ".xlsm", ".xls", ".ods"):
        raise InputError(f"export writes no {given} file. Write a .csv file: spreadsheets open it.")
    form = form or next((name for name, it in FORMATS.items() if it[0] == given), "csv")
    suffix, render = FORMATS[form]
    found = listings(game, table)
    if to is None:
        print_data(render(found))
        return
    texts = {Path(to): found}
    if Path(to).is_dir() or to.endswith("/") or not (Path(to).suffix or Path(to).exists()):
        try:
            Path(to).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot write {to!r}: {error.strerror}.") from error
        texts = {Path(to, it.id + suffix): [it] for it in found}
    outputs = {path: OutputFile(path, force=force) for path in texts}
    for path, output in outputs.items():
        # Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
        output.write("\ufeff" * (form == "csv") + render(texts[path]))
        Page(stderr=True).line(f"Wrote {path}")
