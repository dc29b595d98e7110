"""The next release of a generated game: some of the changes that authors make."""

from copy import deepcopy

import attrs

import eventcore as ec
from random_games import deck_design, event_design, operations, phase_design, table_design

CHANGES = []


def upgraded(design, random):
    """Return a design with one to three changes, and a migration if one of them needs it."""
    design, calls = deepcopy(design), []
    for change in random.choices(CHANGES, k=random.randint(1, 3)):
        calls += change(design, random) or []
    return attrs.evolve(design, migrations=(*design.migrations, *[calls] * bool(calls)))


def change(function):
    CHANGES.append(function)
    return function


def new_id(letter, random):
    return f"{letter}{random.randrange(10, 10**6)}"


def an_event(design, random):
    return random.choice(sorted(design.events))


def one_of(things, random):
    return random.sample(sorted(things), min(len(things), 1))


def replace_step(design, old, *new):
    for phase in design.phases.values():
        phase["steps"] = [it for step in phase["steps"] for it in (new if step == old else [step])]


def replace_event(design, old, new):
    del design.events[old]
    replace_step(design, old, new)
    for deck in design.decks.values():
        if count := deck["cards"].pop(old, 0):
            deck["cards"][new] = deck["cards"].get(new, 0) + count
    for table in design.tables.values():
        table["rows"] = [
            tuple(new if it == old else it for it in row)
            if isinstance(row, tuple)
            else {old: new}.get(row, row)
            for row in table["rows"]
        ]


@change
def add_card(design, random):
    id = new_id("e", random)
    design.events[id] = event_design(random)
    for deck in one_of(design.decks, random):
        design.decks[deck]["cards"][id] = random.randint(1, 2)


@change
def change_count(design, random):
    for deck in one_of(design.decks, random):
        design.decks[deck]["cards"][an_event(design, random)] = random.randint(1, 4)


@change
def remove_card(design, random):
    for deck in one_of(design.decks, random):
        if len(cards := design.decks[deck]["cards"]) > 1:
            del cards[card := random.choice(sorted(cards))]
            return [("remove_cards", card)]
    return []


def give_way(design, random):
    """Have one event take the place of another, if there are enough. Return such pairs of ids."""
    if len(design.events) < 4:
        return []
    old, other = random.sample(sorted(design.events), 2)
    replace_event(design, old, other)
    return [(old, other)]


@change
def remove_event(design, random):
    return [("remove_cards", old) for old, _ in give_way(design, random)]


@change
def rename_event(design, random):
    old, new = an_event(design, random), new_id("e", random)
    design.events[new] = design.events[old]
    replace_event(design, old, new)
    return [("rename_event", old, new)]


@change
def merge_events(design, random):
    return [("rename_event", old, other) for old, other in give_way(design, random)]


@change
def rewrite_event(design, random):
    design.events[an_event(design, random)]["does"] = operations(random, 4)


@change
def add_deck(design, random):
    has_backs = any(it["backs"] for it in design.decks.values())
    design.decks[id := new_id("d", random)] = deck_design(random, sorted(design.events), has_backs)
    design.phases["p0"]["steps"].append(ec.DrawFrom(id))


@change
def remove_deck(design, random):
    for id in one_of(design.decks, random):
        del design.decks[id]
        replace_step(design, ec.DrawFrom(id))
    return [("remove_cards",)]


@change
def change_table(design, random):
    id = random.choice([new_id("t", random), *sorted(design.tables)])
    design.tables[id] = table_design(random, sorted(design.events))


@change
def remove_table(design, random):
    for id in one_of(design.tables, random):
        del design.tables[id]
        replace_step(design, ec.RollOn(id))


@change
def add_phase(design, random):
    phases = [*design.phases.items()]
    new = phase_design(random, sorted(design.events), design.decks, design.tables)
    phases.insert(random.randint(0, len(phases)), (new_id("p", random), new))
    design.phases.clear()
    design.phases.update(phases)


@change
def remove_phase(design, random):
    for id in one_of(design.phases.keys() - {"p0"}, random):
        del design.phases[id]
