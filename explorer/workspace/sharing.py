"""The link that Share offers, and what it does and does not carry."""

import base64
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from explorer.data import DataError

from . import address, link, versions
from .project import Project
from .session import Session

# Mail and chat programs cut longer ones.
LONGEST_LINK = 8_000
# No larger table packs small enough, so it is not tried.
MOST_CELLS_TRIED = 100_000
TOO_LARGE = "This table is too large for a link. Save it as a project under My work, and send that."


class Offer(NamedTuple):
    link: str
    sentences: list[str]
    refusal: str = ""


def can_carry_the_table(session: Session) -> bool:
    """Whether the others would otherwise see another table, or none."""
    return not address.is_public(session.work.current) or versions.is_edited(session.work.table)


def offer(session: Session, page: str, with_table: bool) -> Offer:
    """`page` is the address of the page, with no query."""
    notes = ["It works only on this computer, where the page runs."] if is_on_this_computer(page) else []
    refusal = ""
    if with_table and can_carry_the_table(session):
        if url := _link_with_table(session, page):
            return Offer(
                url, ["This link holds the table itself. Anyone who has it can read every row.", *notes]
            )
        refusal = TOO_LARGE
    if not address.is_public(session.work.current):
        carried = "This link holds the algorithm and the other settings, and nothing of your table."
    elif versions.is_edited(session.work.table):
        carried = "This link opens this screen, on the table as it was before your edits."
    else:
        carried = "This link opens this screen, with these settings and your own splits."
    return Offer(f"{page}?{address.query(session, for_others=True)}", [carried, *notes], refusal)


def _link_with_table(session: Session, page: str) -> str | None:
    if session.table.frame.size > MOST_CELLS_TRIED:
        return None
    try:
        fragment = base64.urlsafe_b64encode(Project.for_link(session).to_bytes()).decode()
    except DataError:
        return None
    # Browsers do not send the part after # with the request, so it stays out of servers' logs.
    url = f"{page}?table={link.IN_THE_LINK}#{fragment.rstrip('=')}"
    return url if len(url) <= LONGEST_LINK else None


def is_on_this_computer(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
    except ValueError:
        return False
    return is_loopback_host(host) or host in ("0.0.0.0", "::")


def is_loopback_host(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
