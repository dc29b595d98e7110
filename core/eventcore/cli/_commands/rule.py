"""`eventcore rule`."""

from collections.abc import Sequence
from typing import Any

import click

from eventcore import WorldError
from eventcore.cli._arguments import accept_changes_option, json_option, plugin_option
from eventcore.cli._language import language_option
from eventcore.cli._savefile import SaveFile, open_save
from eventcore.cli._table.ending import list_pending
from eventcore.cli._table.loop import PlayLoop
from eventcore.cli._verbs import make_ruling, read_verbs, usage


class _ListsTheVerbs(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Verbs"):
            for words, summary in usage():
                formatter.write_text(words)
                with formatter.indentation():
                    formatter.write_text(summary)


# Unknown options are let through for the sake of values such as -1.
@click.command("rule", cls=_ListsTheVerbs, context_settings={"ignore_unknown_options": True})
@click.argument("save", metavar="FILE")
@click.argument("words", metavar="VERB [VALUE]...", nargs=-1, required=True)
@click.option("--why", metavar="TEXT", required=True, help="The reason, which all players read.")
@plugin_option
@accept_changes_option
@json_option
@language_option
def command(save: str, words: Sequence[str], why: str, as_json: bool, **loading: Any) -> None:
    """Make a referee's ruling in the save FILE.

    Give one or more verbs, each followed by its values, in order or as FIELD=VALUE. A lasting
    value, an effect or a signal is one word in quotes: its type, and then its own fields.
    If any verb is refused, the save stays as it was.

    \b
      eventcore rule c.json --why "We join late" skip-to 121 mark-off plague
    """
    for word in words:
        if word.startswith("--"):
            raise click.NoSuchOption(word)
    file = SaveFile(save)
    with file.locked(must_exist=True):
        session = open_save(save, **loading)
        loop = PlayLoop(session, file, as_json=as_json)
        loop.journal.skip_to_end(session)
        chosen = read_verbs(session, words)
        try:
            loop.attempt(lambda: make_ruling(session, why, chosen))
        except WorldError as error:
            # Cards cannot be moved before the deal, for which their backs may need the board.
            if error.remedy != "answer_first" or session.pending or not loop.deal():
                raise
            loop.attempt(lambda: make_ruling(loop.session, why, chosen))
        loop.journal.add(loop.session)
    list_pending(loop.page, loop.session)
