"""`eventcore verify`."""

import re
from collections.abc import Mapping, Sequence

import click

from eventcore import MAX_SAVE_BYTES, InputError, quoted, read_json, read_text, verify
from eventcore.cli._arguments import plugin_option
from eventcore.cli._output import Page
from eventcore.cli._savefile import read_save

_NOUNS = {
    "roll": "roll",
    "pick": "pick",
    "draw": "card",
    "cards": "dealt or moved card",
    "back": "card back",
    "shuffle": "shuffle",
}
_GUESSABLE = 32
"""A seed with fewer characters holds less than 128 bits, even in random hexadecimal digits."""


@click.command("verify")
@click.argument("save", metavar="FILE")
@click.option("--commitment", metavar="HEX", help="The commitment that was published before play.")
@click.option(
    "--view",
    "view_file",
    metavar="FILE",
    help="Also check a view that you got during play, from `eventcore view --json`.",
)
@click.option("--allow-rulings", is_flag=True, help="Accept rulings that fix or change the dice.")
@plugin_option
def command(
    save: str,
    commitment: str | None,
    view_file: str | None,
    allow_rulings: bool,
    plugins: Sequence[str],
) -> None:
    """Check that nobody has edited a save or chosen its dice.

    It recomputes every roll, pick and card from the seed. It names the first thing that was
    changed or removed, and lists the rulings. With --commitment, it also fails if a roll
    was typed in or fixed, since the seed cannot prove such a roll.
    """
    proof = verify(
        read_save(save),
        commitment=None if commitment is None else _read_commitment(commitment),
        view=None if view_file is None else _read_view(view_file),
        allow_rulings=allow_rulings,
        plugins=plugins,
    )
    page = Page()
    page.line(f"Records with intact seals: {proof.records}")
    page.line(f"Recomputed from the seed: {_counted(proof.proved)}")
    if proof.unproved:
        page.line(f"Scripted or physical, and not proved: {_counted(proof.unproved)}")
    if proof.rerolled:
        places = ", ".join(f"log[{index}]" for index in proof.rerolled)
        page.line(f"Rolled again, past totals that the record says to avoid: {places}")
    for word in proof.words:
        page.line(f"In the key: {word.player}'s word {word.word!r}")
    for index, ruling in proof.rulings.items():
        page.line(f"A ruling in turn {ruling.turn}, at log[{index}]: {ruling.why}")
    if not proof.has_own_seal:
        page.line("The save is from version 1.0, which sealed only the log")
    if proof.only_sealed:
        what = "Sealed, but not proved" if proof.has_own_seal else "Not proved"
        page.line(f"{what}: {'; '.join(proof.only_sealed)}")
    if view_file is not None:
        page.line(f"The log starts with the records of {view_file}, and the rest of it fits too")
    if proof.unchecked:
        page.line(f"Not checked in that view: {'; '.join(proof.unchecked)}")
    if commitment is not None or view_file is not None:
        page.line("The seed is the one that was committed to")
    else:
        page.line(f"Compare with the published commitment: {proof.commitment}")
    if len(proof.seed) < _GUESSABLE:
        page.line(f"The seed {proof.seed!r} is short: a player could have guessed it")


def _read_commitment(text: str) -> str:
    digits = "".join(text.split()).lower()
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise InputError(f"A commitment is 64 hexadecimal digits, not {quoted(text)}.")
    return digits


def _read_view(path: str) -> object:
    # `null` must not pass for "no view".
    return read_json(read_text(path, limit=MAX_SAVE_BYTES, error=InputError), path) or {}


def _counted(counts: Mapping[str, int]) -> str:
    found = [(counts[it], _NOUNS.get(it, it)) for it in {**_NOUNS, **counts} if counts.get(it)]
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for count, noun in found) or "nothing"
