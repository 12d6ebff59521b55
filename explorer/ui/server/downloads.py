"""Hold a visitor's downloads until their browser fetches them.

Streamlit's own media store identifies a large file by samples of its bytes, across sessions, and deletes
deferred files during other visitors' runs. Here each file has a random token, is sent only to the session
that requested it, and can be fetched once.
"""

import secrets
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

RESPONSE_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Disposition": "attachment",
    "Content-Encoding": "identity",  # Compressing a large file would delay every visitor.
}


@dataclass(eq=False)
class Download:
    file_name: str
    content: bytes
    queue: set[Download]  # The only strong reference to it.
    token: str = field(default_factory=secrets.token_urlsafe)

    @property
    def url(self) -> str:
        """Relative, so that it passes through a proxy that removes a path prefix."""
        base_path = st.get_option("server.baseUrlPath").strip("/")
        return f"/{base_path}/downloads/{self.token}" if base_path else f"downloads/{self.token}"


_downloads_by_token = WeakValueDictionary[str, Download]()


@st.cache_resource(scope="session", on_release=set.clear, show_spinner=False)
def get_download_queue() -> set[Download]:
    """The current session's unfetched downloads. Streamlit releases them when the visitor disconnects."""
    return set()


def enqueue_download(file_name: str, content: bytes) -> None:
    download = Download(file_name, content, get_download_queue())
    download.queue.add(download)
    _downloads_by_token[download.token] = download


def pop_download(token: str) -> bytes | None:
    download = _downloads_by_token.pop(token, None)
    if download is None:
        return None
    download.queue.discard(download)
    return download.content


async def send_download(request: Request) -> Response:
    content = pop_download(request.path_params["token"])
    if content is None:
        return Response(status_code=404, headers=RESPONSE_HEADERS)
    return Response(content, headers=RESPONSE_HEADERS, media_type="application/octet-stream")


ROUTE = Route("/{base_path:path}downloads/{token}", send_download)
