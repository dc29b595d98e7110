"""What the players do at the prompt: decide, report news, use a right, look at their secrets."""

from collections.abc import Callable
from functools import partial
from typing import Any

import attrs

from eventcore import Decision, InputError, Session, Signal, random_decider, say, tabletop
from eventcore.cli._secrets import in_force, is_private, secrets_of
from eventcore.cli._table.asker import Asker
from eventcore.forms import describe, family, in_words

_BY_MACHINE = say("let the computer pick")


def ask_for_answer(session: Session[Any], asker: Asker, told: dict[str, int]) -> object:
    """Return the answer to the first decision. One that could tell a secret is put in private.

    `told` counts how many records each player has been shown in private.
    """
    decision = session.pending[0]
    player = decision.player
    if not is_private(session, decision):
        return _choose(session, asker, decision, secret=decision.secret)
    with asker.only_for(player):
        if decision.kind == "choice":
            for line in secrets_of(session, player, since=told.get(player, 0)):
                asker.page.lines(line, style="yellow")
        answer = _choose(session, asker, decision, secret=False)
    told[player] = len(session.log)
    return answer


def _choose(session: Session[Any], asker: Asker, decision: Decision, *, secret: bool) -> object:
    choose = partial(asker.choose, secret=secret, default=decision.default)
    if decision.kind == "choice":
        who = decision.player
        who = say("{player}, in secret", player=who) if decision.secret else who
        return choose(say("{what}: {detail}", what=who, detail=decision.prompt), decision.options)
    if decision.kind == "roll":
        return choose(next(iter(tabletop.together(session)), decision).prompt, decision.options)
    titles = tabletop.titles(session.game, decision)
    answer = choose(decision.prompt, [*decision.options, _BY_MACHINE], titles=titles)
    if answer == _BY_MACHINE:
        return random_decider(session.seed)(attrs.evolve(decision, kind="choice"))
    return answer


def ask_for_news(session: Session[Any], asker: Asker) -> Callable[[], None]:
    """Ask what has happened, and return the function that reports it."""
    prompt = say("What happened? Type undo if nothing did.")
    kind = asker.choose_class(prompt, family(session.game, Signal))
    data = asker.ask(say("{news}.", news=in_words(kind.tag["type"])), kind)
    return partial(session.report, session.game.from_data(data, Signal))


def ask_for_right(session: Session[Any], asker: Asker) -> Callable[[], None]:
    """Ask which one-time right is used, and return the function that uses it up."""
    rights = {it.text: it.value for it in in_force(session) if it.one_use}
    if not rights:
        raise InputError(say("Nothing in force is for one use."))
    if session.pending:  # The session's own refusal quotes the question, which may be private.
        raise InputError(say("Answer the question first. A right is used at a stop of --pause."))
    chosen = asker.choose(say("What is used? Type undo if nothing is."), [*rights])
    return partial(session.use, rights[chosen])


def show_secrets(session: Session[Any], asker: Asker) -> None:
    """Ask who wants to know, and show them in private what the others do not know."""
    player = asker.ask(say("Who are you?"), describe(session.game, str))
    lines = secrets_of(session, player) or [say("You know nothing that the others do not.")]
    with asker.only_for(player):
        for line in [*lines, say("Press Enter to hide this.")]:
            asker.page.lines(line)
        asker.read(str)
