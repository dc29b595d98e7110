"""Putting a step's questions to players."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple

from eventcore import records
from eventcore._engine.data.usual import MAX_NUMBER
from eventcore._engine.definitions.values import known_to_both
from eventcore._engine.messages import say
from eventcore._engine.playing.decisions import REFEREE, TABLE, Answer, Decision, Options
from eventcore._engine.playing.draft import Draft
from eventcore._engine.playing.weights import Weights, weights_of

NOTHING = say("(nothing)")
"""The only option of a question that is put so as not to show that there is none."""
DONE = say("(done)")
"""The option that ends a choice of several."""
NO_DEFAULT: Any = object()


class Menu(NamedTuple):
    """The options that a player is shown, and the value behind each. A range needs no values."""

    shown: Options
    values: Mapping[Answer, Any] | None
    default: Answer | None = None
    weights: tuple[int, ...] = ()

    def value_of(self, answer: Answer) -> Any:
        """Return what the plugin gets for an answer."""
        return answer if self.values is None else self.values[answer]


_NO_CHOICE = Menu((NOTHING,), {NOTHING: None})


def menu_of(
    options: Iterable[Any], default: Any = NO_DEFAULT, weights: Weights[Any] | None = None
) -> Menu:
    """Return the menu for a plugin's options. A default and weights go by value or by label."""
    if isinstance(options, range) and options.step == 1:
        menu = Menu(options, None)
    else:
        values = dict(labelled(options))
        menu = Menu(tuple(values), values)
    if default is not NO_DEFAULT and menu.shown:
        menu = menu._replace(default=_label_of(menu, default))
    if weights is not None:
        by_label = isinstance(weights, Mapping) and any(it in weights for it in menu.shown)
        keys = menu.shown if by_label else [menu.value_of(it) for it in menu.shown]
        whole = weights_of(keys, weights)
        menu = menu._replace(weights=tuple(whole) if any(whole) else ())
    return menu


def _label_of(menu: Menu, default: Any) -> Answer:
    for label, value in (menu.values or {}).items():
        if value == default:
            return label
    if isinstance(default, int | str) and default in menu.shown:
        return default
    raise ValueError(f"the default {default!r} is not one of the options")


def ask(
    draft: Draft, menus: Mapping[Any, Menu], prompt: str, *, secret: bool, always: bool = False
) -> dict[Any, Any]:
    """Ask several players at once, and return what each has chosen.

    A question with one option or none is not put, unless `always` is set or the step has read
    a secret: then skipping it would tell the others something.
    """
    if not isinstance(prompt, str):
        raise TypeError(f"the prompt must be text, not {prompt!r}")
    always = always or draft.secret is not None
    chosen: dict[Any, Any] = {}
    questions: list[Decision] = []
    asked, empty = [], []
    for player, menu in menus.items():
        name = player if player in (TABLE, REFEREE) else draft.player(player)
        if not menu.shown:
            empty.append(player)
            menu = _NO_CHOICE  # noqa: PLW2901
        chosen[player] = menu.value_of(menu.shown[0])
        if always or len(menu.shown) > 1:
            id, event = draft.next_decision + len(questions), draft.task.event
            shown, _, default, weights = menu
            questions.append(
                Decision(id, name, prompt, shown, event, secret, default=default, weights=weights)
            )
            asked.append((player, menu))
    if empty and not always:
        draft.stop(say("{player} has nothing to choose from", player=empty[0]))
    answers = draft.decide(questions) if questions else ()
    for (player, menu), (decision, answer, by) in zip(asked, answers, strict=True):
        chosen[player] = menu.value_of(answer)
        draft.log(records.Decided, decision.id, decision.player, prompt, answer, secret, by=by)
        if secret:
            knowers = known_to_both(draft.knows_secret_answers, (decision.player,))
            draft.knows_secret_answers = knowers
    if empty and not secret:
        draft.stop(say("{player} has nothing to choose from", player=empty[0]))
    return chosen


def ask_several(
    draft: Draft,
    player: str,
    prompt: str,
    left: list[tuple[Answer, Any]],
    count: range,
    *,
    secret: bool,
) -> list[Any]:
    """Have a player choose among labelled options one by one, and return them in that order."""
    chosen, done = list[Any](), False
    if not count or min(count[0], count[-1]) < 0:
        raise ValueError(f"cannot choose {count} of the options")
    if count.step < 0:
        count = count[::-1]
    fewest = count[0]
    # With too few options for a larger count, the choice must end at one that is allowed.
    reachable = count[: len(range(fewest, len(left) + 1, count.step))]
    most, last = count[-1], reachable[-1] if reachable else len(left)
    # A secret choice always takes `most` questions, so that nobody can count what was chosen.
    hidden = secret or draft.secret is not None
    for nth in range(1, most + 1):
        is_full = len(chosen) == last
        if (done or (is_full and not hidden)) and not secret:
            break
        labels: dict[Answer, int | None] = {}
        for index, (label, _) in enumerate([] if done or is_full else left):
            labels.setdefault(label, index)
        if len(chosen) in count or not labels:
            labels[DONE] = None
        limit = say("up to {most}", most=most) if fewest < most else most
        words = say("{prompt} ({nth} of {limit})", prompt=prompt, nth=nth, limit=limit)
        menus = {player: Menu(tuple(labels), labels)}
        index = ask(draft, menus, words, secret=secret, always=secret)[player]
        if index is None:
            done = True
        else:
            chosen.append(left.pop(index)[1])
    return chosen


def labelled(options: Iterable[Any]) -> list[tuple[Answer, Any]]:
    """Return each option with its label. An option that is listed twice stays twice."""
    if isinstance(options, Mapping):
        return [(str(label), value) for label, value in options.items()]
    items = sorted(options, key=str) if isinstance(options, Set) else options
    return [
        (item if type(item) is int and abs(item) <= MAX_NUMBER else str(item), item)
        for item in items
    ]
