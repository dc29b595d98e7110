"""Everything that the pages of one server share."""

from collections.abc import Collection
from typing import Any

import attrs

from eventcore import Game
from eventcore_web.campaigns import Campaigns
from eventcore_web.checklists import Checklists
from eventcore_web.languages import Languages
from eventcore_web.library import Library
from eventcore_web.links import Links
from eventcore_web.remarks import remarks_on
from eventcore_web.sessions import Sessions
from eventcore_web.simulations import Simulations
from eventcore_web.store import Store
from eventcore_web.updates import Updates
from eventcore_web.uploads import Uploads
from eventcore_web.wording import without_flags
from eventcore_web.workers import Workers


@attrs.frozen
class Site:
    """The parts of one server. `hosts` and `address` are the arguments of `App`."""

    library: Library
    languages: Languages
    uploads: Uploads
    store: Store
    checklists: Checklists
    sessions: Sessions
    campaigns: Campaigns
    links: Links
    workers: Workers
    simulations: Simulations
    updates: Updates
    hosts: Collection[str]
    address: str | None

    def remarks(self, game: Game[Any]) -> list[str]:
        """Return what the reader of a game's table files had to guess."""
        return [self.uploads.without_paths(without_flags(it)) for it in game.cached(remarks_on)]
