"""A game's records as people read them, or as JSON lines."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from eventcore import Decision, Game, InForce, Session, joined, records, say
from eventcore.chronicle import Scene, scenes
from eventcore.cli._language import speak, translate
from eventcore.cli._output import Page, print_json

_PHASE, _SCENE, _DETAIL = " " * 2, " " * 4, " " * 6
_HEADING_STYLES = {"event": "bold cyan", "ruling": "bold magenta", "news": "bold"}
_LINE_STYLES = {
    "effect": "green",
    **dict.fromkeys(("began", "changed"), "yellow"),
    **dict.fromkeys(("ended", "marked", "hidden"), "dim"),
    **dict.fromkeys(("overruled", "rules", "dropped"), "magenta"),
}


class Chronicle:
    """Prints each record once as play goes on, as an onlooker may see it.

    `collect` words what is new and `flush` prints it, so that the game can be saved in between.

    Args:
        page: Where to print.
        game: Whose records they are.
        players: Who plays it.
        for_the_board: Word effects as orders to the people at the table.
    """

    def __init__(
        self,
        page: Page,
        game: Game[Any],
        players: Sequence[str] = (),
        *,
        for_the_board: bool = False,
    ) -> None:
        self.page = page
        self._game = game
        speak(game=game, players=players)
        self._for_the_board = for_the_board
        self._batches: list[tuple[list[Scene], Sequence[InForce]]] = []
        self._logged = 0
        self._drafted: Sequence[records.Record] = ()
        """The records of a waiting step that have been collected already."""
        self._open: records.Record | None = None
        """The heading of a scene that has been collected, and goes on after a question."""

    def collect(self, session: Session[Any], *, turn_is_over: bool = False) -> None:
        """Take in the new records, and after a turn what is still in force."""
        if session.game is not self._game:
            speak(game=session.game, players=session.players)
        view, self._game = session.view(since=self._logged), session.game
        new, known, held = [], [*reversed(self._drafted)], 0
        for record in (*view.log, *view.draft):
            if known and record == known[-1]:
                known.pop()
            else:
                new.append(record)
        if view.draft and any(it.kind == "board" for it in session.pending):
            # A step asks about the board as it was before the step's own effects.
            last = new[-len(view.draft) :]
            held = next((len(last) - at for at, it in enumerate(last) if it.kind == "effect"), 0)
            del new[len(new) - held :]
        found = scenes(self._game, [self._open, *new] if self._open else new)
        was_open, self._open = self._open, _still_open(session, found)
        if was_open:
            found[0] = attrs.evolve(found[0], heading=None, rule="")
        self._batches.append((found, view.in_force if turn_is_over else ()))
        self._logged, self._drafted = len(session.log), view.draft[: len(view.draft) - held]

    def flush(self) -> None:
        """Print what has been collected."""
        batches, self._batches = self._batches, []
        for found, in_force in batches:
            self._print(found)
            self.print_in_force(in_force)

    def skip_to_end(self, session: Session[Any]) -> None:
        """Count all that has happened so far as printed."""
        self._logged, self._open = len(session.log), None
        draft = session.view(since=self._logged).draft
        self._drafted = () if any(it.kind == "board" for it in session.pending) else draft

    def rewind(self, session: Session[Any]) -> None:
        """Go on from an earlier state of the game."""
        self.skip_to_end(session)

    def recall_turn(self, session: Session[Any]) -> None:
        """Go on from a save, and repeat the turn in progress as a reminder."""
        log = session.log
        start = self._logged = len(log)
        while start > log.start and log[start - 1].turn == session.turn:
            start -= 1
        found = scenes(self._game, session.view(since=start).log)
        self._print(found, order=say("Done already:"))
        self._open = _still_open(session, found)

    def print_records(self, new: Sequence[records.Record]) -> None:
        """Print records that follow those printed so far."""
        self._print(scenes(self._game, new))

    def print_in_force(self, entries: Sequence[InForce], heading: str = "") -> None:
        """List lasting values, if there are any."""
        if entries:
            self.page.line(heading or say("In force"), lead=_PHASE, style="italic")
        for entry in entries:
            self.page.line(entry.text, lead=f"{_SCENE}* ", style="yellow")

    def print_totals(self, session: Session[Any]) -> None:
        """Sum up what events have given each player, in the game's measures."""
        totals: Counter[tuple[str, str]] = Counter()
        for record in session.log[session.log.start :]:
            if isinstance(record, records.Emitted) and record.is_seen_by(None):
                for player, measure, amount in record.effect.gains():
                    totals[measure, player] += amount
        info = session.game.info
        if info.measures:
            self.page.heading(say("What events gave or cost"))
        for measure in info.measures:
            sums = {player: it for (name, player), it in totals.items() if name == measure}
            # The first measure is the game's main one, so every player has a figure for it.
            players = [it for it in session.players if it in sums or measure == info.measures[0]]
            players += sorted(sums.keys() - {*session.players})
            if figures := [
                joined([it, f"{sums[it]:+}" if sums.get(it) else 0], " ") for it in players
            ]:
                self.page.line(joined(figures), lead=f"  {translate(measure)}: ")

    def _print(self, found: Sequence[Scene], order: str = "") -> None:
        order = translate(order or say("On the board:")) if self._for_the_board else ">"
        marks = {"effect": f"{order} ", "began": "+ ", "changed": "+ "}
        for scene in found:
            self._print_heading(scene)
            indent = _SCENE if scene.kind == "other" else _DETAIL
            for line in scene.lines:
                write = self.page.lines if line.kind == "note" else self.page.line
                style = "dim" if line.records[0].of_chance else _LINE_STYLES.get(line.kind, "")
                write(line, lead=indent + marks.get(line.kind, ""), style=style)

    def _print_heading(self, scene: Scene) -> None:
        if scene.kind == "turn":
            self.page.heading(scene.heading)
        elif scene.kind == "phase":
            self.page.line(scene.heading, lead=_PHASE, style="italic")
        elif scene.heading:
            causes = "; ".join(map(translate, scene.causes))
            if causes:
                causes += "  " if scene.causes[-1].kind == "roll" else ":  "
            style = _HEADING_STYLES.get(scene.kind, "dim")
            self.page.line(
                causes + translate(scene.heading) if causes else scene.heading,
                lead=_SCENE,
                style=style,
            )
        if scene.rule:
            self.page.lines(scene.rule, lead=_DETAIL, style="dim")


class JsonLines(Chronicle):
    """Prints the log itself, one record on each line. Anything for people goes to `page`."""

    def __init__(self, *given: Any, for_the_board: bool = False) -> None:
        super().__init__(*given, for_the_board=for_the_board)
        self._records: list[records.Record] = []

    def collect(self, session: Session[Any], *, turn_is_over: bool = False) -> None:
        self._records += session.log[self._logged :]
        self._logged = len(session.log)

    def flush(self) -> None:
        new, self._records = self._records, []
        for record in new:
            print_json(record.to_data(), indent=None)

    def rewind(self, session: Session[Any]) -> None:
        undone, self._logged = self._logged - len(session.log), len(session.log)
        print_json({"kind": "undo", "turn": session.turn, "records": undone}, indent=None)

    def recall_turn(self, session: Session[Any]) -> None:
        self._logged = len(session.log)

    def print_totals(self, session: Session[Any]) -> None:
        pass


def _still_open(session: Session[Any], found: Sequence[Scene]) -> records.Record | None:
    """Return the heading of the last scene, if the step that waits is a part of it."""
    waits = session.unfinished or any(it.event for it in session.pending)
    return found[-1].heading if waits and found and found[-1].kind in ("event", "news") else None


def describe(decision: Decision) -> str:
    """Return a pending decision on one line."""
    options, words = decision.options, {"id": decision.id, "player": decision.player}
    text = say("Decision {id} waits for {player}: {prompt}", **words, prompt=decision.prompt)
    is_range = isinstance(options, range)
    detail = (
        say("{low} to {high}", low=options[0], high=options[-1])
        if is_range
        else joined(options, " / ")
    )
    return say("{what} ({detail})", what=text, detail=detail) if options else text
