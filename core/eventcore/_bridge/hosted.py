"""The methods of the protocol that concern one session. Their docstrings go into the schema."""

from typing import Any, Literal, TypeAlias

import attrs

from eventcore import (
    Decision,
    InForce,
    InputError,
    Lasting,
    ReferenceWorld,
    Session,
    Signal,
    Step,
    View,
    find_name,
    random_decider,
)
from eventcore._bridge.client import Client
from eventcore.languages import tag_of
from eventcore.records import Record
from eventcore.verbs import Verb

Deciding: TypeAlias = Literal["none", "random", "client"]
Rolling: TypeAlias = Literal["seeded", "physical", "client"]
Missing: TypeAlias = Literal["skip", "ask"]

SESSIONS_OWN = (
    *("advance", "play_turn", "proceed", "answer", "restart_step", "notify", "report", "use"),
    *("add_word", "dumps", "sealed_lines"),
)
"""The methods of `Session` that the protocol offers as they are. For `None` it gives a `Status`."""


@attrs.frozen
class Status:
    """Where a session stands. It holds every player's secrets: show players their `view`.

    `records` are those of the log that no earlier status has carried. `draft` is what a step
    that waits for a decision has done so far; it enters the log when the step is over.
    `unfinished` says that an error has left work for `proceed`. `log_start` is the index of the
    first record that the session holds.
    """

    session: int
    turn: int
    date: str
    phase: str | None
    next_phase: str | None
    commitment: str
    pending: tuple[Decision, ...]
    records: tuple[Record, ...]
    draft: tuple[Record, ...]
    log_start: int
    log_length: int
    unfinished: bool
    waiting_news: tuple[Signal, ...]
    missing: Missing | None


@attrs.define
class Hosted:
    """A session that a client holds by its id. Each public method is one of the protocol.

    Attributes:
        reported: How much of the log the client has been sent, or had before it was opened.
        open_calls: How many of the client's calls on this session have not returned yet.
        language: That of the `translations` in its statuses and views, if they have any.
    """

    session: Session
    client: Client
    reported: int
    decider: Deciding = "none"
    open_calls: int = 0
    language: str | None = attrs.field(default=None, converter=attrs.converters.optional(tag_of))

    def status(self) -> Status:
        """Say where the session stands. Nothing runs."""
        session, start = self.session, self.reported
        # In the middle of another call, a step that fails could still take its records back.
        if self.open_calls <= 1:
            self.reported = len(session.log)
        ours: dict[str, Any] = {
            "session": self.client.session,
            "records": tuple(session.log[start : self.reported]),
        }
        ours |= {"log_start": session.log.start, "log_length": self.reported}
        others = attrs.fields_dict(Status).keys() - ours.keys()
        return Status(**ours, **{name: getattr(session, name) for name in others})

    def configure(
        self,
        decider: Deciding | None = None,
        dice: Rolling | None = None,
        observed: bool | None = None,
        language: str | None = None,
    ) -> Status:
        """Change who decides, where the dice come from, whether tools observe, or the language."""
        session, client = self.session, self.client
        self.language = self.language if language is None else language
        if decider is not None:
            deciders = {"random": random_decider(session.seed), "client": client.decide}
            self.decider, session.decider = decider, deciders.get(decider)
        if dice is not None:
            session.dice = client if dice == "client" else dice
        if observed is not None:
            session.observed = observed
        return self.status()

    def view(
        self,
        player: str | None = None,
        since: int = 0,
        secrets: bool = False,
        language: str | None = None,
    ) -> View:
        """Give what `player` may know, from record `since` on. `secrets` hides nothing.

        Without a player, that is what an onlooker may. `language` replaces the session's.
        """
        return self.session.view(player, since=since, secrets=secrets)

    def trigger(self, event: str | Step, subject: str | None = None) -> Status:
        """Play the event with that id by hand, or a step such as a roll on a table."""
        self.session.trigger(event, subject=subject)
        return self.status()

    def ruling(self, why: str, verbs: tuple[Verb, ...]) -> Status:
        """Change the game as its referee. If one of the verbs is refused, none is carried out."""
        with self.session.ruling(why) as ruling:
            for verb in verbs:
                verb.apply(ruling)
        return self.status()

    def in_force(self, type: str | None = None) -> tuple[InForce, ...]:
        """List the lasting values, secret ones too, oldest first: all, or those of one `type`."""
        session = self.session
        kinds = {it.saved_as: it for it in session.game.types if issubclass(it, Lasting)}
        kind = Lasting if type is None else kinds[find_name(type, kinds, "lasting type")]
        entries = session.view(since=len(session.log), secrets=True).in_force
        return tuple(it for it in entries if isinstance(it.value, kind))

    def awaited_signals(self) -> tuple[str, ...]:
        """List the types of signal that a public lasting value listens for."""
        return tuple(it.saved_as for it in self.session.awaited_signals)

    def is_marked_off(self, event: str) -> bool:
        """Say whether the event with that id is marked off, so that it cannot happen again."""
        return self.session.is_marked_off(event)

    def card_chances(self, deck: str, player: str | None = None) -> dict[str, float]:
        """Give each event's chance to be a deck's next card, from all that `player` has seen."""
        return {id: float(it) for id, it in self.session.card_chances(deck, player).items()}

    def log(self, start: int = 0, stop: int | None = None) -> tuple[Record, ...]:
        """Give the records from `start` to before `stop`. Negative numbers count from the end."""
        return tuple(self.session.log[start:stop])

    def position(self) -> ReferenceWorld:
        """Give the whole of the reference world."""
        world = self.session.world
        if not isinstance(world, ReferenceWorld):
            raise InputError(f"Session {self.client.session} is not played on a reference world.")
        return world

    def seed(self) -> str:
        """Give the seed. It reveals future rolls: keep it from players."""
        return self.session.seed
