"""From a request to a page's function and back: who may ask, errors, and update streams."""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable

import attrs
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from eventcore import EventcoreError, InputError, PluginError, SaveError, say
from eventcore_web import guards, watchdog
from eventcore_web.drawing import draw
from eventcore_web.errors import StorageFailed
from eventcore_web.fields import Values
from eventcore_web.links import Link
from eventcore_web.redraws import Redraws
from eventcore_web.site import Site
from eventcore_web.source import Fault
from eventcore_web.uploads import UPLOAD_SECONDS
from eventcore_web.visit import Page, Visit
from eventcore_web.wording import message_of

Handler = Callable[[Visit], Page | Response]

_STREAM = "text/event-stream"
_STREAM_SECONDS = 48
"""A stream ends after this long and the browser opens another, so dead ones do not pile up."""
_PULSE_SECONDS = 8
"""A stream is never silent for longer. app.js takes a long silence for a lost connection."""

_NO_LINK = say(
    "This page needs a link. If yours has been replaced, ask the referee for the new one."
)
_NO_ROUTE = {
    404: say("There is no page at this address. Open your link, or ask the referee for it."),
    405: say("This address cannot be opened in that way. Open your link to get back to the game."),
}
_NOT_YOURS = say("Your link does not open this page.")
_SEE_THE_REFEREE = say("The game has run into an error. The referee can see what it is.")
_logger = logging.getLogger("eventcore_web")


class Gate:
    """Makes routes. No handler runs until its request has passed the guards and shown a link."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._rate = guards.RateLimit()
        self._streams = Counter[int]()
        self._redraws = Redraws[Response | None]()

    def get(
        self, path: str, handler: Handler, *, guests: bool = False, english: bool = False
    ) -> Route:
        """Return the route of a page or a download.

        `guests` are players and onlookers. An `english` page is never translated.
        """

        async def respond(request: Request) -> Response:
            link = self._admit(request, guests=guests)
            visit = self._visit(link, request, request.query_params, english=english)
            if _STREAM not in request.headers.get("accept", ""):
                return await run_in_threadpool(_run, handler, visit)
            if self._streams[link.id] >= guards.MAX_STREAMS:
                message = say("A link can have {most} pages open.", most=guards.MAX_STREAMS)
                raise HTTPException(429, message)
            return StreamingResponse(
                self._stream(handler, visit), 200, guards.STREAM_HEADERS, _STREAM
            )

        return Route("/{secret}" + path, respond, methods=["GET"])

    def post(
        self,
        path: str,
        handler: Handler,
        *,
        guests: bool = False,
        english: bool = False,
        max_bytes: int = guards.MAX_FORM_BYTES,
    ) -> Route:
        """Return the route of a form."""

        async def respond(request: Request) -> Response:
            link = self._admit(request, guests=guests)
            limited = guards.with_size_limit(request, max_bytes)
            form = limited.form(max_files=guards.MAX_FILES, max_fields=guards.MAX_FIELDS)
            try:
                async with form as sent:
                    visit = self._visit(link, request, sent, english=english)
                    return await run_in_threadpool(_run, handler, visit)
            except ClientDisconnect:
                raise HTTPException(400, say("The form did not arrive whole.")) from None
            except OSError as error:  # A large upload goes to a temporary file as it arrives.
                raise StorageFailed(error) from error

        return Route("/{secret}" + path, respond, methods=["POST"])

    def refuse(self, request: Request, error: Exception) -> Response:
        """Return the page for a request that did not pass the gate, or has no route."""
        assert isinstance(error, HTTPException)
        languages, status = self._site.languages, error.status_code
        html = draw(
            "problem.html",
            languages.words(languages.wanted_by(request)),
            root=request.scope.get("root_path", "").removesuffix("/static"),
            status=status,
            message=_NO_ROUTE.get(status, error.detail),
        )
        return HTMLResponse(html, status, {**guards.HEADERS, **(error.headers or {})})

    def _visit(self, link: Link, request: Request, sent: Values, *, english: bool) -> Visit:
        language = None if english else self._site.languages.wanted_by(request)
        return Visit(self._site, link, request, sent, language)

    def _admit(self, request: Request, *, guests: bool) -> Link:
        guards.check_host_and_origin(request, self._site.hosts, self._site.address)
        link = self._site.links.find(request.path_params["secret"])
        if link is None:
            self._rate.count(request.client and request.client.host)
            raise HTTPException(403, _NO_LINK)
        own = str(link.campaign)
        campaign = request.path_params.get("campaign", own)
        # The referee's one link serves all campaigns, and a busy one must not hold up the others.
        self._rate.count((link.id, campaign if link.is_referee else own))
        if not (link.is_referee or (guests and campaign == own)):
            raise HTTPException(403, _NOT_YOURS)
        return link

    async def _stream(self, handler: Handler, visit: Visit) -> AsyncIterator[str]:
        """Send the page now, and again whenever it has changed.

        Nothing is sent for a change that the page does not show, so a stream tells a player no
        more than the page does.
        """
        site, link, shown = self._site, visit.link, None
        clock = asyncio.get_running_loop().time
        end, pulse = clock() + _STREAM_SECONDS, clock() + _PULSE_SECONDS

        checked_at = -1

        def redraw() -> Response | None:
            nonlocal checked_at
            response = _run(handler, visit)
            # Checked after drawing, so that a replaced link gets nothing newer.
            if checked_at != site.links.replaced or response.status_code != 200:
                checked_at = site.links.replaced
                return response if site.links.find(link.secret) else None
            return response

        # A page shows what its address names, such as ("campaign", "3").
        topics = visit.request.path_params.items()
        self._streams[link.id] += 1
        try:
            with site.updates.listen(*topics) as changed:
                yield "retry: 1000\n\n"
                changed.set()
                while clock() < end:
                    try:
                        async with asyncio.timeout_at(pulse):
                            await changed.wait()
                    except TimeoutError:
                        pulse = clock() + _PULSE_SECONDS
                        yield "event: pulse\ndata: -\n\n"
                        continue
                    if site.updates.closed:
                        return
                    changed.clear()
                    if link.is_referee:  # A page of the workbench can take seconds.
                        response = await run_in_threadpool(redraw)
                    else:
                        response = await self._redraws.run(link.campaign, redraw)
                    if response is None:
                        yield "event: refused\ndata: -\n\n"
                        return
                    if isinstance(response, HTMLResponse) and response.body != shown:
                        shown = response.body
                        yield f"data: {json.dumps(bytes(shown).decode())}\n\n"
        except StorageFailed:
            return  # The browser tries again, and says meanwhile that it has no connection.
        finally:
            self._streams[link.id] -= 1


def _run(handler: Handler, visit: Visit) -> Response:
    try:
        seconds = UPLOAD_SECONDS if visit.request.method == "POST" else watchdog.PAGE_SECONDS
        with visit.site.library.watchdog.limit(seconds):
            response = handler(visit)
            if isinstance(response, Page):
                response = _respond(response, visit)
    except BaseException as error:  # In this thread, only a plugin can have raised SystemExit.
        response = _explain(watchdog.as_plugin_error(error), visit)
    response.headers.update(guards.HEADERS)
    return response


def _respond(page: Page, visit: Visit, status: int = 200) -> Response:
    is_referee, languages = visit.link.is_referee, visit.site.languages
    html = draw(
        page.template,
        visit.words_for(page.values.get("game")),
        languages=languages.offered.values() if visit.language else (),
        root=visit.root,
        home=visit.home,
        table=f"{visit.home}/campaigns/{visit.request.path_params.get('campaign')}",
        is_referee=is_referee,
        live=visit.request.method == "GET",
        reload_fault=visit.site.library.fault if is_referee else None,
        **page.values,
    )
    return HTMLResponse(html, status)


def _explain(error: Exception, visit: Visit) -> Response:
    """Return the page for an error. One that could tell a secret goes to the referee's page."""
    if isinstance(error, HTTPException):
        page = Page("problem.html", status=error.status_code, message=error.detail)
        return _respond(page, visit, error.status_code)
    site, link, status = visit.site, visit.link, 422
    is_input = isinstance(error, InputError) and not error.plugin
    fault = Fault(message_of(error)) if is_input else site.library.locate(error)
    fault = attrs.evolve(fault, message=site.uploads.without_paths(fault.message))
    if not isinstance(error, EventcoreError) and fault.file is None:
        status = 500
        _logger.error("A page failed.", exc_info=error)
    in_campaign = "campaign" in visit.request.path_params
    # A player may be holding the referee's screen.
    is_lent = visit.request.method == "POST" and visit.text("until") and visit.text("as") != "*"
    player = visit.text("as") if link.is_referee else link.player
    is_seen = isinstance(error, InputError) and error.is_seen_by(player)
    if not (is_seen or (link.is_referee and not is_lent)):
        if in_campaign and visit.request.method == "POST":
            site.campaigns.tell_the_referee(visit.campaign, fault)
        return _respond(
            Page("problem.html", status=status, message=_SEE_THE_REFEREE), visit, status
        )
    page = Page(
        "problem.html",
        status=status,
        fault=fault,
        game=visit.game if is_input else None,
        rule_failed=in_campaign and isinstance(error, PluginError),
        does_not_open=in_campaign and link.is_referee and isinstance(error, SaveError),
    )
    return _respond(page, visit, status)
