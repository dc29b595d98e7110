"""Carrying a save over to plugins that have changed since it was written.

That is a change of rules. The state is migrated and made to fit, and records say so. The log
stays as it is.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import attrs

from eventcore import records
from eventcore._engine.data.files import Unreadable
from eventcore._engine.decks import dealing
from eventcore._engine.decks.dealing import ONLY_DEALING, MatchDeck
from eventcore._engine.decks.deck_state import DeckState
from eventcore._engine.decks.pile import counts_of
from eventcore._engine.definitions.deck import DrawFrom
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.timing import Boundary
from eventcore._engine.definitions.values import SeenBy
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.timeline import Timeline, boundaries_of
from eventcore._engine.messages import say
from eventcore._engine.names import quoted
from eventcore._engine.playing.draft import Draft
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.offering import Happen, Offer
from eventcore._engine.playing.state import Entry, State, Task
from eventcore._engine.playing.steps import checked_step
from eventcore._engine.referee.changing_rules import match_deck, with_first
from eventcore._engine.saving.codecs import codec_of
from eventcore._engine.saving.consistency import check_shapes
from eventcore._engine.saving.layout import Header, OldRecords, versions_of
from eventcore._engine.saving.saved_game import SavedGame
from eventcore._upgrading.migrations import changed_ids, migrate
from eventcore._upgrading.old_save import _walk

_MIGRATE = "Its plugin must raise rules_version and add a migration"


class Upgrade:
    """One save on its way to newer plugins. Making it migrates `data`, but not the log in there.

    Attributes:
        game: The game, with the options that the migrations leave.
        new_header: The save's header, with this upgrade in its history.
    """

    def __init__(self, data: dict[str, Any], header: Header, saved: SavedGame) -> None:
        self._header, self._state, self.game = header, data["state"], saved.game
        try:
            self._save = migrate({**data, "log": []}, header.rules, self.game)
            known = {option.name for option in self.game.declared_options}
            self.game = saved.with_options({k: v for k, v in data["options"].items() if k in known})
            self.new_header = attrs.evolve(header, old_records=self._fit_data(self.game))
        except (TypeError, LookupError, AttributeError) as error:
            codec_of(self.game).read(self._state, State, "$.state")  # This names the damaged place.
            raise Unreadable(f"$.state: {error!r}") from error

    def _fit_data(self, game: Game[Any]) -> tuple[OldRecords, ...]:
        """Make the state's ids and moments those of `game`. Return the save's history."""
        header, state, save = self._header, self._state, self._save
        holders = [it for _, it in _walk("", [state, (state["waiting"] or {}).get("piles")])]
        in_use = {it["event"] for it in holders if isinstance(it.get("event"), str)}
        in_use.update(state["marked"])
        automatic = changed_ids(header, game, {save._renamed.get(it, it) for it in in_use})
        for old, new in automatic.items():
            save.rename_event(old, new)
        self._move_moments(Timeline(game.phases))
        save._drop(lambda _, it: self._is_lost_card(it, game))
        if header.rules == versions_of(game) and not save._renamed:
            return header.old_records
        decks = codec_of(game).read(state["piles"], dict[str, DeckState], "$.state.piles")
        cards = {id: it.first_cards for id, it in decks.items()} if save._renamed else {}
        old_records = OldRecords(header.log_length, header.rules, header.options, automatic, cards)
        return (*header.old_records, old_records)

    def _is_lost_card(self, data: dict[str, Any], game: Game[Any]) -> bool:
        """Return True for a card in a value's field, if its event is gone and may be."""
        if data.keys() != {"event", "back"} or (event := data["event"]) in game.events:
            return False
        if not {None, event} & self._save._removed_cards:
            raise Unreadable(
                f"a value holds a card of {event}, which the rules no longer have. {_MIGRATE} "
                f"that calls save.remove_cards({event!r}), or save.rename_event({event!r}, NEW)"
            )
        return True

    def _move_moments(self, timeline: Timeline) -> None:
        state, outline, names = self._state, self._header.outline, self._save._phases
        old = boundaries_of(names.get(it, it) for it in outline.phases) if outline else ()
        moments = [(state[it], it) for it in ("now", "goal", "heading")]
        stood_still = state["now"] == state["goal"]
        for moment, what in (*moments, *((it["ends_at"], "end") for it in state["ledger"])):
            if not moment:
                continue
            at = Boundary(names.get(moment["phase"], moment["phase"]), moment["edge"])
            goes_back = what in ("now", "heading") or (what == "goal" and stood_still)
            if at in old:
                at = timeline.nearest(old, old.index(at), or_earlier=goes_back)
            elif at not in timeline.boundaries and what in ("heading", "end"):
                at = timeline.boundaries[0 if goes_back else -1]
            elif at not in timeline.boundaries:
                raise Unreadable(
                    f"play stands in the phase {quoted(at.phase)}, which the rules no longer have. "
                    f"{_MIGRATE} that calls save.rename_phase({at.phase!r}, NEW)"
                )
            moment.update(phase=at.phase, edge=at.edge)

    def finish(self, engine: Engine) -> None:
        """Make the loaded state fit the game. The records of that wait for the next move."""
        header, game, state, log = self._header, engine.game, engine.state, engine.log
        check_shapes(state)
        before, length, renamed = state.copy(), len(log), self._save._renamed
        if state.goal - state.now < 0 and header.outline:  # The phases have another order.
            state.goal = state.now
        counts = self._counts_before(engine)
        faces = ({card.event for card in it.in_play} for it in state.shown_piles.values())
        merges = any(len({renamed.get(it, it) for it in ids}) < len(ids) for ids in faces)
        state.piles = {id: it.renamed(renamed) for id, it in state.piles.items()}
        drawn = _carry_waiting_step(state, renamed)
        self._refuse_losses(engine, counts)

        draft = Draft(engine, ONLY_DEALING[0])
        for data in self._save._ended:
            draft.remove(codec_of(game, keeps_unknown=True).read({**data, "ends_at": None}, Entry))
        for id in sorted(draft.marked - game.events.keys()):
            draft.mark_off(id, marked=False)
        engine.write(draft)
        _drop_what_is_gone(engine)
        try:
            _match_decks(engine, counts, header.outline.zones if header.outline else {}, merges)
        except InputError as error:  # A deck would pass its limit.
            raise Unreadable(error) from error

        changes = log.records(length, len(log))
        log.cut(length)
        versions = {name: (now, header.rules[name]) for name, now in versions_of(game).items()}
        is_same = not (header.outline or changes or renamed) and header.rules == versions_of(game)
        if is_same and state.agenda == before.agenda:
            state.waiting = before.waiting
            return
        settings = dict(game.options), game.expansions, header.options, game.expansions
        turn = engine.rules.timeline.turn(state.now)
        record = records.Upgraded(turn, *settings, versions, renamed, drawn)
        headings = [it for it in changes[:2] if isinstance(it, records.NewTurn | records.NewPhase)]
        log.unlogged = (*headings, record, *changes[len(headings) :])

    def _counts_before(self, engine: Engine) -> dict[str, Counter[str]]:
        """Return each deck's counts under the old rules, with the new ids."""
        header, state, game, renamed = self._header, engine.state, engine.game, self._save._renamed
        counts = {}
        for id, deck in state.piles.items():
            listed = [card.event for card in deck.first_cards]
            if header.outline:
                listed = [*header.outline.decks.get(id, listed)]
            elif header.rules_changed and deck.first is not None:  # Format 2 does not say.
                listed = [*game.decks[id].cards] if id in game.decks else []
            for step in (it.step for it in state.agenda if isinstance(it.step, MatchDeck)):
                if step.deck == id:  # An earlier upgrade has yet to change this deck.
                    self._save._removed_cards |= {renamed.get(it, it) for it in step.lost}
                    listed = [*(Counter([*listed, *step.lost]) - Counter(step.added)).elements()]
            counts[id] = Counter(renamed.get(it, it) for it in listed)
        state.agenda = tuple(it for it in state.agenda if not isinstance(it.step, MatchDeck))
        return counts

    def _refuse_losses(self, engine: Engine, counts: Mapping[str, Counter[str]]) -> None:
        """Refuse to take a held card, or the end of a value, that no migration has given up."""
        game, allowed = engine.game, self._save._removed_cards
        for id, deck in engine.state.shown_piles.items() if None not in allowed else ():
            rules = game.decks.get(id)
            unlisted = counts.get(id, Counter()).keys() - set(rules.cards if rules else ())
            for place, (event, _) in deck.held:
                is_gone = event in unlisted or event not in game.events
                if event not in allowed and (is_gone or place in dealing.lost_zones(deck, rules)):
                    where = f"{place.name} of {place.player}" if place.player else place.name
                    raise Unreadable(
                        f"a card of {event} is in the {where} of the deck {id}, and the rules no "
                        f"longer have it there. {_MIGRATE} that calls "
                        f"save.remove_cards({event!r}), or save.rename_event({event!r}, NEW)"
                    )
        known = {getattr(it, "saved_as", None) for kind in game.types for it in kind.__mro__}
        # Only since format 3 does a save tell that the plugins have changed.
        for entry in engine.state.ledger if self._header.outline else ():
            if (signal := entry.ends_on_type) not in known:
                raise Unreadable(
                    f"a value lasts until the signal {signal!r}, which the rules no longer have. "
                    f"If its class was renamed, give it saved_as = {signal!r}. If not: {_MIGRATE} "
                    f"that calls save.drop_values({signal!r})"
                )


def _carry_waiting_step(state: State, renamed: Mapping[str, str]) -> int:
    """Give the waiting step the new ids. Return how many cards it has drawn under old ones."""
    if not (waiting := state.waiting):
        return 0
    ids = {**renamed, **{old: renamed.get(it, it) for old, it in (waiting.renamed or {}).items()}}
    piles = waiting.piles and {id: it.renamed(renamed) for id, it in waiting.piles.items()}
    state.waiting = attrs.evolve(waiting, piles=piles, renamed=ids, reworded=True)
    drawn = waiting.records if ids else ()
    return sum(isinstance(it, records.Drew) + len(getattr(it, "sources", ())) for it in drawn)


def _drop_what_is_gone(engine: Engine) -> None:
    """Drop the steps that are due for events, tables and decks which the rules no longer have."""

    def is_gone(task: Task) -> bool:
        match task.step:
            case Offer(event=id):
                return id not in game.events
            case Happen():
                return task.event not in game.events
            case RollOn() | DrawFrom():
                with suppress(InputError):
                    return checked_step(game, task.step) != task.step
                return True
        return False

    state, game, reason = engine.state, engine.game, say("the rules no longer have it")
    if state.waiting and is_gone(state.agenda[0]):
        outbox = state.outbox
        engine.drop(state.waiting, reason)
        state.outbox = outbox
    draft = Draft(engine, ONLY_DEALING[0])
    for task in filter(is_gone, state.agenda):
        draft.log(records.Dropped, task.event, reason)
    engine.write(draft)
    state.agenda = tuple(it for it in state.agenda if not is_gone(it))


def _match_decks(
    engine: Engine, counts: Mapping[str, Counter[str]], zones: Mapping[str, SeenBy], merges: bool
) -> None:
    """Change the decks now, or else by a step: where that needs the board, or must wait.

    With `merges`, cards that differed are alike now, so the same dice would draw others.
    """
    state, game = engine.state, engine.game
    waiting, decks = state.waiting, [*state.piles.items(), *state.shown_piles.items()]
    viewers = dealing.viewers_of_zones(game.decks.values())
    has_gone = any(
        id not in game.decks
        or dealing.lost_zones(deck, game.decks[id])
        or any(viewers.get(key := f"{id}/{it.name}") != zones.get(key) for it in deck.places)
        or any(card.event not in game.events for card in deck.in_play)
        # A deck whose setup waits is shuffled anew when that runs again.
        or (id not in state.piles and counts_of(deck.first_cards) != Counter(game.decks[id].cards))
        for id, deck in decks
    )
    if waiting and waiting.piles and (has_gone or merges):
        waiting.rewind(engine.dice)  # It could draw a card that no longer exists.
        state.waiting = waiting = attrs.evolve(waiting, outcomes=(), records=(), piles=None)
    draft, later = Draft(engine, ONLY_DEALING[0]), list[Task]()
    dealing.match_zones(draft, zones)
    for id, deck in state.piles.items():
        before = counts.get(id, counts_of(deck.first_cards))
        if not (step := match_deck(game, id, deck, before)):
            continue
        draft.piles = with_first(draft.piles, id)
        if waiting and waiting.piles:
            state.waiting = waiting = attrs.evolve(waiting, piles=with_first(waiting.piles, id))
        elif step.added and (step.is_new or dealing.has_backs(draft, game.decks[id])):
            dealing.change_cards(draft, id, step.lost, ())
            step = attrs.evolve(step, lost=())
        else:
            dealing.change_cards(draft, id, step.lost, step.added)
            continue
        later.append(Task(step))
    engine.write(draft)
    if game.decks.keys() - state.piles.keys() and ONLY_DEALING[0] not in state.agenda:
        later += ONLY_DEALING
    first = int(waiting is not None)
    state.agenda = (*state.agenda[:first], *later, *state.agenda[first:])
