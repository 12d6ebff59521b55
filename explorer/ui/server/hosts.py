"""Validate the Host header, so that another site cannot reach a loopback server by DNS rebinding."""

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from explorer.workspace.sharing import is_loopback_host, is_on_this_computer

HOST_ERROR = "This host name is not allowed. Start the server with --server.allowedHosts NAME to allow it."


def is_accepted_host(host_header: str) -> bool:
    """Loopback names always pass. Others must match `server.allowedHosts`, if it is set.

    Without that option, they pass only if `server.address` is not a loopback address.
    """
    if is_on_this_computer(f"//{host_header}"):
        return True
    if st.get_option("server.allowedHosts"):
        return is_host_allowed(host_header)
    return not is_loopback_host(st.get_option("server.address") or "")


class HostMiddleware:
    """Streamlit's own check covers only WebSockets, and accepts any name by default."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or is_accepted_host(Headers(scope=scope).get("host", "")):
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(HOST_ERROR, 403)(scope, receive, send)


MIDDLEWARE = Middleware(HostMiddleware)
