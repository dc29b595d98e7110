"""Puts the events into the blank rows of the disaster table."""

from eventcore import ExpansionInfo, Table, hookimpl

from . import events


@hookimpl
def eventcore_games() -> ExpansionInfo:
    return ExpansionInfo("hard_times", title="Hard Times", expands="eia")


@hookimpl
def eventcore_tables() -> Table:
    rows = {
        89: events.BankRun,
        91: events.Mutiny,
        92: events.CampFever,
        93: events.ScandalAtCourt,
        94: events.YearWithoutASummer,
        96: events.RuinousLoan,
        99: events.Earthquake,
    }
    return Table("disasters", "1d100", rows)
