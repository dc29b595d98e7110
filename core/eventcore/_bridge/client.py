"""The client as a session sees it: a world, a decider and dice, whose every call is a request."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any, cast

from eventcore import (
    AnswerError,
    Decision,
    Dice,
    Effect,
    EventcoreError,
    Game,
    InputError,
    PluginError,
    WorldError,
    find_name,
    questions,
)
from eventcore._bridge.peer import Peer, Refused
from eventcore._bridge.procedures import Procedure

WORLD = "world."
APPLY = "world.apply"
DECIDE = "decide"
ROLL = "dice.roll"
PICK = "dice.pick"


def client_procedures(game: Game) -> dict[str, Procedure]:
    """Return the methods that the server calls on the client, by name."""
    world = game.info.world
    try:
        functions = {WORLD + name: getattr(world, name) for name in questions(world)}
    except (NameError, AttributeError, TypeError) as error:
        raise PluginError(
            f"Plugin {game.name}: cannot read the annotations of its World: {error}."
        ) from error
    functions |= {APPLY: Client.apply, DECIDE: Client.decide}
    functions |= {ROLL: Client.total, PICK: Client.pick}
    return {name: Procedure.of(name, function, game) for name, function in functions.items()}


class Client:
    """The client's side of one session. It is a `Chance`.

    The methods that `client_procedures` lists describe their requests, for the schema too.
    """

    source = "client"

    def __init__(self, peer: Peer, procedures: Mapping[str, Procedure], session: int) -> None:
        self._peer = peer
        self._procedures = procedures
        self.session = session

    def world(self, answered: Collection[str] | None) -> "ClientWorld":
        """Return a world that asks the client those questions, or by default all."""
        names = [it.removeprefix(WORLD) for it in self._procedures if it.startswith(WORLD)]
        if answered is not None:
            names = [find_name(name, names, "question") for name in set(answered)]
        world = ClientWorld()
        vars(world).update({it: partial(self._ask, WorldError, WORLD + it) for it in names})
        vars(world)["apply"] = lambda effect: self.apply(effect, str(effect))
        return world

    def apply(self, effect: Effect, text: str = "") -> None:
        """Carry out an effect. Reply with an error, and `proceed` delivers it again."""
        # The engine turns `Refused` into a WorldError, and keeps the effect.
        self._peer.call(APPLY, self._procedures[APPLY].write_params(self.session, effect, text))

    def decide(self, decision: Decision) -> Any:
        """Give an answer as `answer` takes it, or null to leave the decision pending."""
        return self._ask(AnswerError, DECIDE, decision)

    def roll(self, dice: Dice, avoid: tuple[int, ...], why: str) -> int | None:
        """Ask the client for a total."""
        return self.total(dice.text, avoid, why)

    def total(self, dice: str, avoid: tuple[int, ...], why: str) -> int | None:
        """Give a total of `dice` that is not in `avoid`, or null to ask the table."""
        return cast("int | None", self._ask(AnswerError, ROLL, dice, avoid, why))

    def pick(self, labels: Sequence[str], weights: Sequence[int] | None, why: str) -> int | None:
        """Give the index of one label, as likely as its weight, or null to ask the table."""
        return cast("int | None", self._ask(AnswerError, PICK, labels, weights, why))

    def _ask(self, error: type[EventcoreError], name: str, /, *args: Any, **kwargs: Any) -> Any:
        procedure = self._procedures[name]
        params = procedure.write_params(self.session, *args, **kwargs)
        try:
            return procedure.read_result(self._peer.call(name, params))
        except Refused as refusal:
            raise error(f"The client could not answer {name}: {refusal}.") from None
        except InputError as problem:
            raise error(f"Cannot use the client's reply to {name}: {problem}") from None


class ClientWorld:
    """A board that the client owns. Its attributes are the methods that `Client.world` gives it."""
