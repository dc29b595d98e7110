"""The storm die, which starts the events phase."""

from eventcore import Context, DrawFrom, Event, event, listed, say, say_n
from eventcore_america_deck.effects import ReportStorm
from eventcore_america_deck.vocabulary import DECK, Sea
from eventcore_america_deck.world import World

_DRAW = DrawFrom(DECK)


@event
class Storm(Event):
    """A face of the storm die."""

    cards: int
    seas: tuple[Sea, ...]

    @property
    def weather(self) -> str:
        """The face's sea, in words."""
        return "all seas" if len(self.seas) == len(Sea) else listed(self.seas or ["calm"])

    @property
    def id(self) -> str:
        return f"storm-{self.weather.replace(' ', '-')}"

    @property
    def title(self) -> str:
        return say("Storm ({weather})", weather=self.weather) if self.seas else "Calm"

    @property
    def summary(self) -> str:
        return say_n("{n} card is drawn.", "{n} cards are drawn.", self.cards)

    def happen(self, ctx: Context[World]) -> None:
        ctx.emit(ReportStorm(self.seas))
        ctx.then(*[_DRAW] * self.cards)


STORM_DIE = {
    1: Storm(1, tuple(Sea)),
    2: Storm(2, (Sea.WEST,)),
    3: Storm(2, (Sea.EAST,)),
    4: Storm(3, (Sea.SOUTH,)),
    5: Storm(4, ()),
    6: Storm(4, ()),
}
"""The faces, by the number of an ordinary die."""
