"""`fork(as_player=...)`: a game that agrees with all that one player has seen.

It is built from what that player knows and from the fork's own dice, and from nothing else.
So two games that look the same to the player give the same fork.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from itertools import takewhile

import attrs

from eventcore._engine.decks import moves
from eventcore._engine.decks.deck_state import DeckState, Place
from eventcore._engine.decks.picking import FACE, TOP_BACK, pick_card
from eventcore._engine.decks.pile import Card
from eventcore._engine.definitions.dice import Dice
from eventcore._engine.definitions.values import SeenBy, is_seen
from eventcore._engine.definitions.world import ReferenceWorld
from eventcore._engine.errors import EventcoreError, InputError, WorldError
from eventcore._engine.playing.decisions import TABLE, Decision, DecisionKind, same_question
from eventcore._engine.playing.draft import Draft
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.lasting import Expire, Handle
from eventcore._engine.playing.log import LogStore
from eventcore._engine.playing.state import State, Waiting
from eventcore._engine.playing.view import view_of, without_secrets
from eventcore._inference.unseen_cards import new_deals, read_log
from eventcore.records import (
    Back,
    CardsMoved,
    Decided,
    Drew,
    Hit,
    Missed,
    PileShuffled,
    Record,
    Shuffled,
)

MAX_ATTEMPTS = 2_000
"""How often a waiting step is tried with other hidden outcomes, to make it look as it does."""


def forget_secrets(fork: Engine, original: Engine, player: str, *, has_own_board: bool) -> None:
    """Take out of a new fork all that `player` does not know, and make that up anew."""
    state, waiting = fork.state, fork.state.waiting
    if state.outbox:
        raise InputError("An effect has not reached the board.", remedy="proceed")
    if isinstance(fork.world, ReferenceWorld) and not (
        has_own_board or is_seen(state.board_seen_by, player)
    ):
        raise InputError(
            f"The board holds effects that {player} has not seen. Pass a guess of it as world=."
        )
    fork.state.board_seen_by = None if state.board_seen_by is None else (player,)
    deal = new_deals(original, player, fork.dice.seed)
    read = read_log(original, player)
    # A seal is made from all the records before it, the secret ones included.
    fork.log = read.log.branch() if fork.logs else LogStore("", len(fork.log))
    fork.readings = {player: read} if fork.logs else {}
    fork.origin = attrs.evolve(fork.origin, old_records=())  # Its records are written anew.
    _forget_values(state, player)
    if waiting is None:
        fork.state.piles = deal() if deal else state.piles
    elif deal or _hides_something(original, waiting, player):
        _run_again(fork, original, player, deal or (lambda: state.piles))
    else:
        fork.state.waiting = attrs.evolve(waiting, position=0, script=(), picks=())


def _hides_something(engine: Engine, waiting: Waiting, player: str) -> bool:
    """Return True unless the player knows all that the waiting step can have read or done."""
    decisions = [*waiting.pending, *waiting.postponed, *(it.decision for it in waiting.answers)]
    return (
        not engine.logs
        or not is_seen(engine.state.board_seen_by, player)
        or any(it.secret and it.player != player for it in decisions)
        or any(not it.is_seen_by(player) for it in waiting.records)
        or any(not is_seen(it.seen_by, player) for it in engine.state.ledger)
    )


def _forget_values(state: State, player: str) -> None:
    hidden = {entry.id for entry in state.ledger if not is_seen(entry.seen_by, player)}
    agenda = []
    for index, task in enumerate(state.agenda):
        is_hidden = isinstance(task.step, Handle | Expire) and task.step.entry in hidden
        if not is_seen(task.seen_by, player) or (is_hidden and index == 0 and state.waiting):
            raise InputError(
                f"A step that is due carries a secret that {player} does not know. "
                "Fork as that player once the step is over."
            )
        if not is_hidden:
            agenda.append(task)
    ledger = tuple(entry for entry in state.ledger if entry.id not in hidden)
    next_entry = max((entry.id for entry in ledger), default=0) + 1
    if any(isinstance(task.step, Handle | Expire) for task in agenda):
        next_entry = state.next_entry  # Such a task may name an entry that has ended.
    state.agenda, state.ledger, state.next_entry = tuple(agenda), ledger, next_entry


def _run_again(
    fork: Engine, original: Engine, player: str, deal: Callable[[], moves.Decks]
) -> None:
    """Run the waiting step on new deals, until it looks to `player` as it does in the original."""
    state, decider, logs, length = fork.state, fork.decider, fork.logs, len(fork.log)
    assert state.waiting is not None
    known = _known_part(original, state.waiting, player)
    wanted = attrs.evolve(view_of(original, player, length), draft=())
    fork.decider, fork.logs = None, True
    for _ in range(MAX_ATTEMPTS):
        fork.state, fork.steps, position = state.copy(), 0, fork.dice.position
        fork.state.piles = deal()
        fork.log.cut(length)
        try:
            fork.attempt(_GuidedDraft(fork, known))
        except EventcoreError as error:
            if type(error) is WorldError:  # The host's board has failed.
                raise
            continue  # The rule has no answer to this deal, so it is not the real one.
        finally:
            fork.dice.physical = False
        if (new := fork.state.waiting) is None or len(new.records) != len(known.records):
            continue
        pairs = [*zip(new.records, known.records, strict=True)]
        fork.state.waiting = attrs.evolve(
            new,
            answers=tuple(it for it in new.answers if it.decision.options),
            records=tuple(old if it.is_seen_by(player) else it for it, old in pairs),
            position=position,
            forgotten=known.forgotten,
        )
        if all(map(_look_alike, without_secrets(new.records, player), known.records)) and (
            attrs.evolve(view_of(fork, player, length), draft=()) == wanted
        ):
            fork.decider, fork.logs = decider, logs
            return
    raise InputError(
        f"No way was found for the waiting step to look to {player} as it does, in "
        f"{MAX_ATTEMPTS:,} attempts. Fork before or after that step."
    )


def _known_part(original: Engine, old: Waiting, player: str) -> Waiting:
    """Return what a player knows of the waiting step."""
    if not original.logs:
        raise InputError(f"This session keeps no log, so it cannot tell what {player} has seen.")
    for record in old.records:
        if isinstance(record, Decided) and not record.is_seen_by(player):
            raise InputError(
                f"The waiting step has gone on from a secret answer of {record.player}. "
                f"Fork as {player} before or after that step."
            )

    def blanked(decision: Decision) -> Decision:
        if decision.player in (player, TABLE):
            return decision
        return attrs.evolve(decision, options=(), default=None, has_default=False, weights=())

    kept = [it for it in old.answers if it.decision.player == player or not it.decision.secret]
    forgotten = [it.decision for it in old.answers if it not in kept]
    return Waiting(
        pending=tuple(map(blanked, (*old.pending, *forgotten))),
        answers=tuple(it._replace(decision=blanked(it.decision)) for it in kept),
        outcomes=(),
        records=without_secrets(old.records, player),
        position=0,
        script=(),
        forgotten=(*old.forgotten, *(it.id for it in forgotten)),
    )


def _look_alike(new: Record, old: Record) -> bool:
    """The fork's deal has settled the cards of the step, so they name another source."""
    if isinstance(new, CardsMoved) and isinstance(old, CardsMoved):
        new = attrs.evolve(new, sources=old.sources)
    elif isinstance(new, Drew | Back) and isinstance(old, Drew | Back):
        new = attrs.evolve(new, source=old.source)
    return new == old


class _GuidedDraft(Draft):
    """Repeats the outcomes that one player has seen, and makes new ones for the rest."""

    def __init__(self, engine: Engine, known: Waiting) -> None:
        super().__init__(engine, engine.state.agenda[0], known)
        self._known = known.records
        self._waits_for_dice = any(it.kind != "choice" for it in known.pending)
        self._card: Card | None = None
        self._hits = (it for record in known.records for it in _hits(record))
        self._hit: tuple[int, str] | None = None

    def happens(self, chance: Fraction, what: str) -> bool:
        self._hit = next(self._hits, None)
        self._coming()  # The table's question has other weights than a seeded chance.
        return super().happens(chance, what)

    def expect_card(self, deck: DeckState, origin: Place, nth: int) -> None:
        """Settle on one of the cards that look as this card did."""
        coming = self._coming()
        event, back = None, None
        if coming and isinstance(coming[0], CardsMoved | Drew):
            [(event, back)] = moves.cards_of(coming[0])[nth : nth + 1] or [(None, None)]
        among = moves.candidates(deck, origin)
        among = [it for it in among if event in (None, it[1].event) and back in (None, it[1].back)]
        if event is None and coming:
            # In a large deal, chance alone would hardly ever leave the player's own cards over.
            needed, free = _drawn_next(coming), []
            for candidate in among:
                needed[card := (getattr(coming[0], "deck", ""), candidate[1].event)] -= 1
                free += [candidate] * (needed[card] < 0)
            among = free or among
        self._card = pick_card(among, self._pick_quietly)[1] if among and coming else None

    def _coming(self) -> Sequence[Record]:
        """Return the known records that the step has yet to write. After them, real dice wait."""
        coming = self._known[len(self.logged or ()) :]
        self.engine.dice.physical = self._waits_for_dice and not coming
        return coming

    def _pick_quietly(self, labels: Sequence[str], weights: Sequence[int] | None, what: str) -> int:
        return self.engine.dice.pick(labels, weights, what) or 0

    def _new_roll(self, dice: Dice, why: str, avoid: tuple[int, ...], seen_by: SeenBy) -> int:
        total = self._seen_outcome(dice.weights)
        return super()._new_roll(dice, why, avoid, seen_by) if total is None else int(total)

    def _new_pick(
        self,
        labels: Sequence[str],
        weights: Sequence[int] | None,
        what: str,
        seen_by: SeenBy,
        kind: DecisionKind,
        prompt: str,
    ) -> int:
        if hit := self._hit:
            self._hit, self.source = None, hit[1]
            return hit[0]
        label = self._seen_outcome(labels) if kind == "pick" else self._card_label(what)
        if label in labels:
            return labels.index(label)
        return super()._new_pick(labels, weights, what, seen_by, kind, prompt)

    def _card_label(self, what: str) -> str | None:
        what = what.partition(" for ")[0]  # A dealt card's question names its player.
        if what == TOP_BACK:
            return next((it.back for it in self._coming()[:1] if isinstance(it, Back)), None)
        return self._card and (self._card.event if what == FACE else self._card.back)

    def _seen_outcome(self, possible: Collection[int | str]) -> int | str | None:
        """Return the outcome of the next record, if the player has seen one."""
        for record in self._coming()[:1]:
            if record.outcome in possible:
                self.source = getattr(record, "source", self.source)
                return record.outcome
        return None

    def _is_same(self, earlier: Decision, question: Decision) -> bool:
        blank = earlier if earlier.options else attrs.evolve(earlier, options=question.options)
        return same_question(blank, question)


def _hits(record: Record) -> list[tuple[int, str]]:
    """Return the index among "yes" and "no" of each chance in a record, with its source."""
    if isinstance(record, Missed):
        return [(1, record.source)] * sum(count for _, count in record.runs)
    return [(0, record.source)] if isinstance(record, Hit) else []


def _drawn_next(records: Sequence[Record]) -> Counter[tuple[str, str | None]]:
    """Count the cards that the player sees come from each deck's pile, up to a shuffle."""
    drawn = Counter[tuple[str, str | None]]()
    for record in takewhile(lambda it: not isinstance(it, Shuffled | PileShuffled), records):
        is_drawn = isinstance(record, CardsMoved) and record.sources
        if isinstance(record, Drew) or (is_drawn and isinstance(record, CardsMoved)):
            drawn.update((record.deck, event) for event, _ in moves.cards_of(record))
    return drawn
