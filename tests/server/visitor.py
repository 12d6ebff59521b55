"""A visitor who speaks Streamlit's own protocol, as 30 browsers would not fit on the machine."""

import asyncio
import json
from contextlib import asynccontextmanager

import requests
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg


@asynccontextmanager
async def visit(address, page="", query="sample=titanic_passengers"):
    stream = f"{address.replace('http', 'ws')}/_stcore/stream"
    async with websockets.connect(stream, proxy=None, max_size=None, ping_interval=None) as socket:
        visitor = Visitor(address, socket, page, query)
        await visitor.run()
        visitor.session_id = visitor.replies[0].new_session.initialize.session_id
        yield visitor


async def fetch(url, **options):
    with requests.Session() as http:
        http.trust_env = False  # No proxy.
        return await asyncio.to_thread(http.get, url, timeout=120, **options)


class Visitor:
    def __init__(self, address, socket, page, query):
        self.address, self.socket, self.page, self.query = address, socket, page, query
        self.session_id, self.uploaded = "", ""
        self.replies = []  # To the last run.
        self.open_boxes = []  # Their ids. A browser sends each widget's state with every message.
        self.held, self.steps = [], 0  # The parts of pictures that a viewer would have, and its clicks.

    async def run(self, fragment="", **widget):
        message, self.replies = BackMsg(), []
        message.rerun_script.query_string = self.query
        message.rerun_script.page_name = self.page
        message.rerun_script.fragment_id = fragment
        if widget:
            message.rerun_script.widget_states.widgets.add(**widget)
        for box_id in self.open_boxes:
            message.rerun_script.widget_states.widgets.add(id=box_id, bool_value=True)
        await self.socket.send(message.SerializeToString())
        await self._until("script_finished")

    async def _until(self, kind):
        while (reply := ForwardMsg.FromString(await self.socket.recv())).WhichOneof("type") != kind:
            element = reply.delta.new_element
            assert not element.HasField("exception"), element.exception.message
            self.replies.append(reply)
        return reply

    def elements(self, kind):
        drawn = (reply.delta.new_element for reply in self.replies)
        return [getattr(element, kind) for element in drawn if element.HasField(kind)]

    def sees(self, text):
        return any(text in element.body for element in self.elements("html"))

    def _viewer(self):
        deltas = (reply.delta for reply in self.replies)
        [delta] = [each for each in deltas if each.new_element.bidi_component.component_name == "tree_viewer"]
        component = delta.new_element.bidi_component
        return json.loads(component.json) | {"id": component.id, "fragment": delta.fragment_id}

    async def step(self):
        viewer = self._viewer()
        self.held += viewer["parts"]
        self.steps += 1
        move = {"subject": viewer["subject"], "from": viewer["current"], "moves": ["next"]}
        state = {"message": move | {"serial": self.steps, "held": self.held}}
        await self.run(viewer["fragment"], id=viewer["id"], json_value=json.dumps(state))
        viewer = self._viewer()
        assert viewer["frames"][viewer["current"]]["step"] == self.steps + 1

    async def open_downloads(self):
        boxes = (reply.delta.add_block.popover for reply in self.replies)
        self.open_boxes = [box.id for box in boxes if box.label == "Download"]
        await self.run()

    async def request_download(self, label):
        """Click a download button. Returns the URL of the file."""
        [button] = [button for button in self.elements("button") if label in button.label]
        await self.run(id=button.id, trigger_value=True)
        [component] = [each for each in self.elements("bidi_component") if each.component_name == "downloads"]
        [file] = json.loads(component.json)
        return f"{self.address}/{file['url']}"

    async def download(self, label):
        response = await fetch(await self.request_download(label))
        response.raise_for_status()
        return response.content

    async def upload(self, name, content):
        message = BackMsg()
        message.file_urls_request.session_id = self.session_id
        message.file_urls_request.file_names.append(name)
        await self.socket.send(message.SerializeToString())
        [urls] = (await self._until("file_urls_response")).file_urls_response.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        [box] = self.elements("file_uploader")
        await self.run(id=box.id, file_uploader_state_value={"uploaded_file_info": [file]})

    def _put(self, path, name, content):
        with requests.Session() as http:
            http.trust_env = False  # No proxy.
            token = http.get(f"{self.address}/_stcore/health").cookies["_streamlit_xsrf"]
            files, headers = {"file": (name, content)}, {"X-Xsrftoken": token}
            http.put(self.address + path, files=files, headers=headers).raise_for_status()
            if self.uploaded:  # The box holds one file, so a browser deletes the one before.
                http.delete(self.address + self.uploaded, headers=headers).raise_for_status()
            self.uploaded = path
