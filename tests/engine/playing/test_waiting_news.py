"""News that comes while a question is open waits where all can see it."""

import attrs
import pytest

import eventcore as ec
import eventcore_eia as eia
from harbour import Pay

FRANCE, SPAIN = eia.Power.FRANCE, eia.Power.SPAIN


@attrs.frozen
class Bought(ec.Signal):
    price: int

    def __str__(self):
        return f"Ada buys for {self.price}."

    def check(self, now):
        if self.price > now.world.coins("Ada"):
            raise ec.InputError("Ada cannot pay that.")


@pytest.mark.parametrize(("fine", "kind"), [(2, "signal"), (3, "dropped")])
def test_it_is_checked_again_when_its_turn_comes(playing, fine, kind):
    def happen(ctx):
        ctx.emit(Pay("Ada", -ctx.ask("Ada", "How large a fine?", range(10))))

    session = playing(happen, types=[Bought])
    session.trigger("it")
    session.notify(Bought(8))  # Ada has 10.
    session = ec.Session.loads(session.dumps(), game=session.game)
    assert session.waiting_news == session.view().waiting_news == (Bought(8),)
    assert "Ada buys for 8." in session.view().to_data()["waiting_news"][0]["text"]
    session.answer(session.pending[0].id, fine)
    assert (session.waiting_news, session.unfinished, session.log[-1].kind) == ((), False, kind)
    assert kind == "signal" or "Ada cannot pay that" in session.log[-1].text


@pytest.mark.parametrize("spends_all", [False, True])
def test_a_reported_gift_is_paid_in_its_turn_or_else_dropped(spends_all):
    session = ec.Session(eia.load(), seed=1)
    france, spain = session.world.money(FRANCE), session.world.money(SPAIN)
    session.trigger("usa-sells-ships")
    session.report(gift := eia.signals.MoneyGiven(FRANCE, SPAIN, 5))
    assert (session.waiting_news, session.world.money(SPAIN)) == ((gift,), spain)
    bid = france if spends_all else 0
    for decision in session.pending:
        session.answer(decision.id, bid if decision.player == FRANCE else 0)
    paid = 0 if spends_all else 5
    assert session.world.money(FRANCE) == france - bid - paid
    assert session.world.money(SPAIN) == spain + paid
    assert ("the news no longer fits" in session.log[-1].text) == spends_all
    assert [it.signal for it in session.log if it.kind == "signal"] == [gift] * (not spends_all)
    ec.verify(session.dumps())
