"""A campaign's links and files."""

from urllib.parse import quote, urlsplit

import segno
from markupsafe import Markup
from starlette.responses import Response

from eventcore import say
from eventcore_web import network
from eventcore_web.errors import NotFound
from eventcore_web.pages.table import players_of
from eventcore_web.visit import Page, Visit, go_to


def links(visit: Visit) -> Page:
    """Show each player's link with its QR code, and the downloads."""
    site, campaign = visit.site, visit.site.store.campaign(visit.campaign)
    session = site.sessions.after(campaign.id, campaign.last)
    origin = site.address or f"{visit.request.url.scheme}://{visit.request.url.netloc}"
    addresses = {
        link: f"{origin}{visit.root}/{link.secret}/"
        for link in site.links.of_campaign(campaign.id, players_of(session))
    }
    title = visit.words_for(None).own(say("The link as a QR code"))
    is_local = network.is_loopback(urlsplit(origin).hostname or "")
    return Page(
        "share.html",
        campaign=campaign,
        game=session.game,
        invitations=[
            (link, address, _qr_code(address, title)) for link, address in addresses.items()
        ],
        advice=network.ONLY_THIS_COMPUTER if is_local else None,
        uploads=site.store.upload_names(campaign.id),
        commitment=session.commitment if session.dice == "seeded" else None,
    )


def replace_link(visit: Visit) -> Response:
    """Give a player, or the onlookers, a new link. Pages that use the old one close."""
    site, id = visit.site, visit.number("link")
    campaign = site.store.campaign(visit.campaign)
    if id not in [link.id for link in site.links.of_campaign(campaign.id, ())]:
        raise NotFound(say("link"))
    site.links.replace(id)
    site.updates.announce(("campaign", str(campaign.id)))
    return go_to(f"{visit.table}/share")


def download_save(visit: Visit) -> Response:
    """Send the whole game as a save."""
    campaign = visit.site.store.campaign(visit.campaign)
    return _download(f"{campaign.name}.json", visit.site.campaigns.save(campaign).encode())


def download_upload(visit: Visit) -> Response:
    """Send back a table file, which the command line needs beside the save."""
    files, name = visit.site.store.uploads(visit.campaign), visit.in_path("upload")
    if name not in files:
        raise NotFound(say("file"))
    return _download(name, files[name])


def delete_campaign(visit: Visit) -> Response:
    """Delete a campaign and its links."""
    visit.site.campaigns.delete(visit.campaign)
    return go_to(f"{visit.home}/")


def _download(name: str, content: bytes) -> Response:
    # As an attachment of no known type, an uploaded HTML file is never shown as a page of ours.
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, headers=headers, media_type="application/octet-stream")


def _qr_code(address: str, title: str) -> Markup:
    return Markup(segno.make_qr(address).svg_inline(omitsize=True, title=title))
