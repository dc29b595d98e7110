"""A game's records as people read them, or as JSON lines."""

import json
from collections import Counter
from collections.abc import Sequence

from eventcore import records
from eventcore._cli.output import Page
from eventcore._loading.game import Game
from eventcore._session import view
from eventcore._session.decisions import Decision
from eventcore._session.drawing import NO_EVENT
from eventcore._session.session import Session

_DETAIL = " " * 4


class Chronicle:
    """Prints each record once, as play goes on.

    Args:
        page: Where to print.
        game: Whose records they are.
        for_the_board: Word effects as orders to the people at the table.
    """

    def __init__(self, page: Page, game: Game, *, for_the_board: bool = False) -> None:
        self.page = page
        self.shown = 0
        """How many records, of the log and then of a waiting step, have been printed."""
        self._game = game
        self._effect_lead = f"{_DETAIL}On the board: " if for_the_board else f"{_DETAIL}> "

    def catch_up(self, session: Session) -> None:
        """Print what is new."""
        log, draft = session.log, view.draft(session._engine)
        new = [*log[self.shown :], *draft[max(self.shown - len(log), 0) :]]
        self.print_records(view.without_secrets(new, None))
        self.shown += len(new)

    def rewind(self, session: Session) -> None:
        """Go on from an earlier state of the game."""
        self.shown = len(session.log) + len(view.draft(session._engine))

    def recall_turn(self, session: Session) -> None:
        """Go on from a save, repeating the turn in progress as a reminder."""
        self.shown = len(session.log)
        while self.shown and session.log[self.shown - 1].turn == session.turn:
            self.shown -= 1

    def end_turn(self, session: Session) -> None:
        """Close a turn with what is still in force."""
        self.print_in_force(view.in_force(session._engine))

    def print_records(self, new: Sequence[records.Record]) -> None:
        """Print records, with a roll on the same line as the event that it gave."""
        opening = ""
        for record, following in zip(new, [*new[1:], None], strict=False):
            if isinstance(record, records.Rolled) and _is_outcome(following):
                opening = f"{record.text}  "
            else:
                self._print(record, opening)
                opening = ""

    def print_in_force(self, entries: Sequence[view.InForce]) -> None:
        """List lasting values, if there are any."""
        if entries:
            self.page.line("In force", lead="  ", style="italic")
        for entry in entries:
            self.page.line(entry.text, lead=f"{_DETAIL}* ", style="yellow")

    def print_totals(self, session: Session) -> None:
        """Sum up what events have given each player, in the game's measures."""
        totals: Counter[tuple[str, str]] = Counter()
        for record in session.log:
            if isinstance(record, records.Emitted):
                for player, measure, amount in record.effect.gains():
                    totals[measure, player] += amount
        info = self._game.info
        if info.measures and totals:
            self.page.heading("What events gave or cost")
        for measure in info.measures if totals else ():
            others = sorted({it for name, it in totals if name == measure} - {*info.players})
            sums = [
                f"{it} {totals[measure, it]:+}"
                for it in (*info.players, *others)
                if totals[measure, it]
            ]
            self.page.line(", ".join(sums) or "none", lead=f"  {measure}: ")

    def _print(self, record: records.Record, opening: str) -> None:
        line = self.page.line
        match record:
            case records.NewTurn():
                self.page.heading(record.text)
            case records.NewPhase():
                if len(self._game.phases) > 1:
                    line(record.text, lead="  ", style="italic")
            case records.Happened(event=event):
                line(opening + record.text, lead=_DETAIL, style="bold cyan")
                if event in self._game.events and (summary := self._game.events[event].summary):
                    line(summary, lead=_DETAIL, style="dim")
            case records.Emitted():
                line(record.text, lead=self._effect_lead, style="green")
            case records.Began() | records.Changed():
                line(record.text, lead=f"{_DETAIL}+ ", style="yellow")
            case records.Ended():
                line(record.text, lead=f"{_DETAIL}- ", style="dim")
            case records.Drew() | records.MarkedOff(marked=True):
                pass
            case _:
                quiet = _is_outcome(record) or isinstance(record, records.Rolled | records.Picked)
                line(opening + record.text, lead=_DETAIL, style="dim" if quiet else "")


class JsonLines(Chronicle):
    """Prints the log itself, one record on each line. Anything for people goes to `page`."""

    def catch_up(self, session: Session) -> None:
        for record in session.log[self.shown :]:
            print(json.dumps(record.to_data()), flush=True)
            self.shown += 1

    def rewind(self, session: Session) -> None:
        undone, self.shown = self.shown - len(session.log), len(session.log)
        print(json.dumps({"kind": "undo", "turn": session.turn, "records": undone}), flush=True)

    def recall_turn(self, session: Session) -> None:
        self.shown = len(session.log)

    def end_turn(self, session: Session) -> None:
        pass

    def print_totals(self, session: Session) -> None:
        pass


def describe(decision: Decision) -> str:
    """A pending decision on one line."""
    options = decision.options
    listed = (
        f"{options[0]} to {options[-1]}"
        if isinstance(options, range)
        else " / ".join(map(str, options))
    )
    return f"Decision {decision.id} waits for {decision.player}: {decision.prompt} ({listed})"


def _is_outcome(record: records.Record | None) -> bool:
    if isinstance(record, records.Note):
        return record.note == NO_EVENT
    return isinstance(record, records.Happened | records.Skipped)
