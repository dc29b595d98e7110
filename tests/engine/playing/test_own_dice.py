"""A host's own `Chance`."""

import pytest

import eventcore as ec


class Server:
    source = "server"

    def __init__(self, *outcomes):
        self.outcomes, self.asked = list(outcomes), []

    def roll(self, dice, avoid, why):
        self.asked.append(str(dice))
        return self._next()

    def pick(self, labels, weights, why):
        self.asked.append(list(labels))
        return self._next()

    def _next(self):
        if isinstance(outcome := self.outcomes.pop(0), Exception):
            raise outcome
        return outcome


def gamble(ctx):
    ctx.confirm(ctx.pick(["Bo", "Ada"]), f"Take {ctx.roll('2d6')}?")


def test_each_outcome_is_asked_for_once_and_carries_its_label(playing):
    server = Server(1, 11)
    session = playing(gamble, dice=server)
    session.trigger("it")
    assert (session.pending[0].player, session.pending[0].prompt) == ("Bo", "Take 11?")
    session = ec.Session.loads(session.dumps(), game=session.game, dice=server)
    session.answer(1, "yes")
    assert server.asked == [["Ada", "Bo"], "2d6"]
    assert [it.source for it in session.log if it.of_chance] == ["server"] * 2
    assert ec.verify(session.dumps()).unproved == {"pick": 1, "roll": 1}


def test_a_save_loaded_without_them_asks_the_table_and_never_uses_the_seed(playing):
    session = playing(gamble, dice=Server())
    session = ec.Session.loads(session.dumps(), game=session.game)
    session.trigger("it")
    assert session.pending[0].kind == "pick"


def test_none_leaves_an_outcome_to_the_table(playing):
    session = playing(gamble, dice=Server(0, None))
    session.trigger("it")
    assert session.pending[0].options == tuple(range(2, 13))


@pytest.mark.parametrize(
    ("outcomes", "error"),
    [
        ([2], ec.AnswerError),
        ([-1], ec.AnswerError),
        ([0, 13], ec.AnswerError),
        ([0, "7"], ec.AnswerError),
        ([0, 7.0], ec.AnswerError),
        ([0, TimeoutError()], TimeoutError),
    ],
)
def test_a_failing_source_changes_nothing_and_is_not_the_plugins_fault(playing, outcomes, error):
    session = playing(gamble, dice=Server(*outcomes))
    before = session.dumps()
    with pytest.raises(error):
        session.trigger("it")
    assert session.dumps() == before
