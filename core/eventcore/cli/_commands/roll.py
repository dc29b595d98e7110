"""`eventcore roll`."""

from typing import Any

import click

from eventcore import (
    DrawFrom,
    Game,
    InputError,
    RollOn,
    Session,
    find_name,
    random_decider,
    say,
)
from eventcore.chronicle import scenes
from eventcore.cli._arguments import (
    json_option,
    players_option,
    read_rolls,
    read_world,
    seed_option,
    with_game,
    world_option,
)
from eventcore.cli._chronicle import print_log, print_scenes
from eventcore.cli._language import in_english, language_option, speak, translate
from eventcore.cli._output import Page, warn

MAX_TIMES = 1_000_000
_MOST_LISTED = 20


@click.command("roll", short_help="Roll on one table, or draw from one deck.")
@with_game
@click.argument("table", required=False)
@click.option(
    "--times", type=click.IntRange(1, MAX_TIMES), default=1, metavar="N", help="Roll N times."
)
@click.option("--modifier", type=int, default=0, metavar="N", help="Add N to each roll on TABLE.")
@seed_option
@click.option("--rolls", default="", metavar="3,5", help="Use these totals for the first rolls.")
@world_option
@players_option
@json_option
@language_option
def command(
    game: Game[Any],
    table: str | None,
    times: int,
    modifier: int,
    rolls: str,
    world_file: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Roll on one table of GAME, or draw from one deck, outside any campaign.

    TABLE is an id or a title. By default it is the first table or deck that a turn uses.
    Events are played on the game's demo position, and the players' choices are made at random.
    """
    speak(game=game)
    step = _first_step(game) if table is None else _named_step(game, table)
    if modifier:
        if not (isinstance(step, RollOn) and game.tables[step.table].dice):
            raise InputError(say("--modifier needs a table that is rolled with dice."))
        step = RollOn(step.table, modifiers=[*step.modifiers, (say("modifier"), modifier)])
        if "modified_rolls" in game.options:  # Table files then keep the rows beyond their dice.
            game = game.with_rules(options={**game.options, "modified_rolls": True})
    world = read_world(game, world_file)
    session: Session[Any] = Session(game, world=world, rolls=read_rolls(rolls), **settings)
    session.decider = random_decider(session.seed)
    speak(game=game, players=session.players)
    page = Page()
    for _ in range(times):
        start = len(session.log)
        session.trigger(step)
        if as_json:
            print_log(session.log[start:])
        else:
            # No campaign is under way, so the date of its first turn would only confuse.
            new = [it for it in session.view(since=start).log if it.kind != "turn"]
            print_scenes(page, scenes(game, new))


def _steps(game: Game[Any]) -> dict[str, RollOn | DrawFrom]:
    return {
        **{it: RollOn(it) for it in game.tables},
        **{it: DrawFrom(it) for it in game.decks if it not in game.tables},
    }


def _named_step(game: Game[Any], name: str) -> RollOn | DrawFrom:
    steps = _steps(game)
    name = in_english(name, steps)
    titled = [
        id
        for id in steps
        if (game.tables.get(id) or game.decks[id]).title.casefold() == name.strip().casefold()
    ]
    if name.casefold() in steps or not titled:
        return steps[find_name(name, steps, "table or deck")]
    if len(titled) > 1:
        raise InputError(
            say("Several tables have that title. Choose from: {ids!s}.", ids=", ".join(titled))
        )
    return steps[titled[0]]


def _first_step(game: Game[Any]) -> RollOn | DrawFrom:
    steps = _steps(game)
    if not steps:
        raise InputError(say("The game {game!s} has no table and no deck.", game=game.name))
    used = [it for phase in game.phases for it in phase.steps if isinstance(it, RollOn | DrawFrom)]
    ids = list(dict.fromkeys(it.table if isinstance(it, RollOn) else it.deck for it in used))
    first, *others = ids or steps
    if others:
        names = ", ".join(others[:_MOST_LISTED]) + ", ..." * (len(others) > _MOST_LISTED)
        text = say(
            "No TABLE was given, so {id!s} is used. The others are: {ids!s}", id=first, ids=names
        )
        warn(f"eventcore: {translate(text)}")
    return used[0] if used else steps[first]
