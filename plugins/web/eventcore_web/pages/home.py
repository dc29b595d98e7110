"""The first page, and the three ways to start a campaign."""

import json
import re
from collections.abc import Mapping
from functools import partial
from pathlib import PurePath
from typing import Any

from starlette.responses import Response

import eventcore
from eventcore import Game, InputError, ReferenceWorld, SaveError, Session, say
from eventcore_web import forms
from eventcore_web.fields import Choice
from eventcore_web.languages import COOKIE
from eventcore_web.position import chosen_game
from eventcore_web.settings import Settings
from eventcore_web.uploads import UPLOAD_SECONDS, with_safe_names
from eventcore_web.visit import Page, Visit, go_to
from eventcore_web.words import PageWord

MAX_NAME = 80
_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers keep one."""
_DICE = Choice([(say("Rolled for you"), "seeded"), (say("Real dice"), "physical")])


def first_page(visit: Visit) -> Page | Response:
    """List campaigns and games. Any other link than the referee's leads to its own campaign."""
    if not visit.link.is_referee:
        return go_to(f"{visit.home}/campaigns/{visit.link.campaign}")
    library, campaigns = visit.site.library, visit.site.store.campaigns()
    return Page(
        "home.html",
        campaigns=campaigns,
        offers=library.offers,
        failures=library.failures,
        words_by_title={it.game.title: visit.words_for(it.game) for it in library.offers},
    )


def choose_language(visit: Visit) -> Response:
    """Have the browser remember a language, for all its links to this server."""
    offered = Choice([(it, it) for it in visit.site.languages.offered])
    language = offered.read(visit.sent, "language", PageWord(say("Language")))
    response = Response(None, 204)
    response.set_cookie(COOKIE, language, _COOKIE_SECONDS, path=visit.root or "/", httponly=True)
    return response


def replace_own_link(visit: Visit) -> Response:
    """Give the referee a new link, and go there."""
    visit.site.links.replace(visit.link.id)
    visit.site.updates.announce(("secret", visit.link.secret))
    return go_to(f"{visit.root}/{visit.site.links.referee().secret}/")


def new_campaign(visit: Visit) -> Page:
    """Show the form for a new campaign of one game. Its dates follow the chosen options."""
    offer = visit.site.library.offer(visit.in_path("game"))
    game = chosen_game(visit, offer)
    return Page(
        "new.html",
        game=game,
        settings=Settings(game, offer.expansions),
        players=forms.for_players(game),
        turn=forms.for_turn(game),
        remarks=visit.site.remarks(game),
    )


def start_from_game(visit: Visit) -> Response:
    """Start a campaign as that form says."""
    site, board = visit.site, visit.text("board")
    game = chosen_game(visit, site.library.offer(visit.in_path("game")))
    session = Session(
        game,
        seed=visit.text("seed") or None,
        dice=_dice(visit),
        world=site.uploads.read_world(game, visit.files("world")) if board == "file" else None,
        missing="ask" if board == "real" else None,
        players=_players(visit, game),
    )
    turn = (
        forms.for_turn(game).read(visit.sent, "turn", say("First turn"))
        if visit.text("turn")
        else 1
    )

    def skip() -> None:
        with session.ruling(say("The campaign was already under way")) as ruling:
            ruling.skip_to(turn)

    if turn != 1:
        site.library.watchdog.run(skip)
    return _start(visit, session, {})


def start_from_tables(visit: Visit) -> Response:
    """Start a campaign of the game that some uploaded table files make."""
    site, files = visit.site, with_safe_names(visit.files("tables"))
    if not files:
        raise InputError(say("Choose a table file first."))
    options = _typed_options(visit.text("options"))
    game = site.library.guarded(
        lambda: eventcore.load_game(plugins=[site.uploads.read_tables(files)], options=options),
        UPLOAD_SECONDS,
    )
    return _start(visit, Session(game, dice=_dice(visit)), files)


def start_from_save(visit: Visit) -> Response:
    """Go on from an uploaded save. If its host kept the board, the real board takes its place."""
    saves, files = visit.files("save"), with_safe_names(visit.files("tables"))
    if len(saves) != 1:
        raise InputError(say("Choose one save first."))
    [text], accept = saves.values(), bool(visit.text("accept_changes"))
    read = partial(visit.site.sessions.read_save, text, missing="ask", accept_changes=accept)
    try:
        session = read(files)
    except SaveError as error:
        # A file with the same rows is known under any name. An edited one needs its old name.
        if error.remedy != "plugin" or (renamed := _as_named_in(text, files)) is None:
            raise
        session, files = read(renamed), renamed
    if isinstance(session.world, ReferenceWorld) or session.game.info.world is None:
        session = Session.loads(text, game=session.game, accept_changes=True)
    if session.log.start:
        raise InputError(say("That is a state without its log. Only a whole save can be uploaded."))
    _refuse_if_damaged(text, session)
    return _start(visit, session, files)


def _refuse_if_damaged(save: bytes, session: Session[Any]) -> None:
    """Refuse a save whose seals are broken. It loads, but its log would not open again."""
    damaged = InputError(
        say(
            "The save is damaged: some of it was changed, lost or moved after it was written. "
            "Use an earlier copy."
        )
    )
    state = session.dumps(log=False)
    if json.loads(state)["broken_seal"] and not eventcore.read_json(save).get("broken_seal"):
        raise damaged
    try:
        eventcore.join_save(state, session.sealed_lines())
    except SaveError as error:
        raise damaged from error


def _as_named_in(save: bytes, files: Mapping[str, bytes]) -> dict[str, bytes] | None:
    """Return a save's one table file under the name of the plugin that was read from it."""
    names = [*eventcore.read_json(save).get("fingerprints", ())]
    if len(names) != 1 or len(files) != 1:
        return None
    [(name, content)] = files.items()
    return with_safe_names({names[0].rpartition(".")[2] + PurePath(name).suffix: content})


def _typed_options(text: str) -> dict[str, str]:
    """Return the options in a text such as "dice=2d6 header=no", which errors suggest."""
    options = {}
    for pair in re.split(r"[\s,]+(?=[\w-]+=)", text.replace("--option", "").strip()):
        name, equals, value = pair.partition("=")
        if equals:
            options[name] = value
        elif pair:
            raise InputError(
                say(
                    "An option is written like dice=2d6, not {given!s}.",
                    given=eventcore.quoted(pair),
                )
            )
    return options


def _players(visit: Visit, game: Game[Any]) -> list[str] | None:
    """Return who plays, or `None` for all of the game's own players."""
    names: list[str] = forms.for_players(game).read(visit.sent, "players", PageWord(say("Players")))
    if game.info.players and visit.text("seats") and not names:
        raise InputError(say("Tick at least one player."))
    return names if names and names != [*game.info.players] else None


def _dice(visit: Visit) -> Any:
    return _DICE.parse(visit.text("dice") or "seeded", PageWord(say("Dice")))


def _start(visit: Visit, session: Session[Any], files: Mapping[str, bytes]) -> Response:
    name = visit.text("name")
    if len(name) > MAX_NAME:
        raise InputError(say("A campaign's name has at most {most} characters.", most=MAX_NAME))
    id = visit.site.campaigns.start(name or session.game.title, session, files)
    return go_to(f"{visit.home}/campaigns/{id}")
