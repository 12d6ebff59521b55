"""The app under Streamlit's AppTest, which runs no JavaScript."""

import html
import json
import re
from urllib.parse import parse_qsl

import pyarrow as pa
import streamlit as st
from streamlit.testing.v1 import AppTest

from explorer.render.style import ALGORITHMS
from explorer.ui.server.downloads import pop_download
from explorer.workspace import viewer_messages
from tests.drawing import Drawing
from tests.helpers import ROOT
from tests.picture import read_picture

STEP_BUTTONS = ("First", "Back", "Next", "Last")

TABS = {
    "grow": (
        "tab",
        ["Arithmetic", "Rows", "Summary", "Compare criteria", "Split it yourself", "Check my number"],
    ),
    "test": ("test_tab", ["Score", "Overfit and prune", "Stability", "Compare algorithms", "Predict"]),
    "learn": ("learn_tab", ["Lesson", "Practise", "For a class"]),
    "entropy": ("entropy_tab", ["The curve", "Calculator", "Twenty questions"]),
    "data": ("data_tab", ["Rows", "Columns"]),
}


class App:
    def __init__(self, **query):
        self.at = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
        self.at.query_params.update(query)
        self.open_boxes = {}
        st.cache_resource.clear()  # Every AppTest has the same session id, and so the same download queue.
        self.run()

    def run(self):
        for key, value in self.open_boxes.items():  # AppTest does not keep tabs and expanders open.
            self.at.session_state[key] = value
        self.at.run()
        assert not self.at.exception, (self.at.exception[0].message, self.at.exception[0].stack_trace)
        return self

    def show(self, page, tab=None):
        self.at.switch_page(f"explorer/ui/{page}/page.py")
        if tab:
            self.open_boxes[TABS[page][0]] = tab
        return self.run()

    def unfold(self, *keys):
        self.open_boxes |= dict.fromkeys(keys, True)
        return self.run()

    def widget(self, label):
        kinds = (
            "selectbox",
            "number_input",
            "text_input",
            "text_area",
            "toggle",
            "button_group",
            "select_slider",
        )
        return next(w for kind in kinds for w in getattr(self.at, kind) if w.label.startswith(label))

    def set(self, label, value):
        self.widget(label).set_value(ALGORITHMS[value] if label == "Algorithm" else value)
        return self.run()

    def click(self, label):
        if label in STEP_BUTTONS:
            assert label.lower() in self.frame["moves"], f"{label} is disabled."
            return self.move(label.lower())
        next(button for button in self.at.button if button.label.strip("` ") == label).click()
        return self.run()

    def try_to_click(self, label):
        """A click on a disabled step button does nothing."""
        return self.click(label) if label.lower() in self.frame["moves"] else self

    def click_node(self, index):
        return self.move({"how": "select", "node": index})

    def move(self, move):
        """Send what the viewer would. It steps by itself to a frame that it holds."""
        viewer = self.viewer()
        held = self.frame["moves"].get(move) if isinstance(move, str) else None
        start, moves = (held, []) if held in viewer["frames"] else (viewer["current"], [move])
        message = {
            "subject": viewer["subject"],
            "serial": viewer["answers"] + 1,
            "from": start,
            "moves": moves,
        }
        viewer_messages.receive(self.session, "tree", message)
        return self.run()

    def upload(self, content, name="mine.csv", sidebar=True):
        (self.at.sidebar if sidebar else self.at.main).file_uploader[0].upload(name, content)
        return self.run()

    @property
    def session(self):
        return self.at.session_state["session"]

    @property
    def text(self):
        bodies = (
            element.proto.body for element in self.at.get("html") if "<style>" not in element.proto.body
        )
        lines = [html.unescape(re.sub("<[^>]+>", "", re.sub("</t[dh]>", " ", body))) for body in bodies]
        for viewer in self.viewers:
            frame = viewer["frames"][viewer["current"]]
            lines += [viewer["heading"], frame["sentence"]]
            if frame["step"] is not None:
                lines.append(f"Step {frame['step']:,} of {viewer['total']:,}")
        return "\n".join(lines)

    @property
    def sentence(self):
        leads = [e.proto.body for e in self.at.get("html") if 'class="say lead' in e.proto.body]
        return html.unescape(re.sub("<[^>]+>", "", leads[0])) if leads else self.frame["sentence"]

    @property
    def metrics(self):
        return [metric.value for metric in self.at.metric]

    def chart(self, key):
        [box] = [box for box in self.at.get("flex_container") if box.proto.id.endswith(f"-chart_{key}")]
        chart = box.get("vega_lite_chart")[0].proto
        return Drawing(json.loads(chart.spec), pa.ipc.open_stream(chart.data.data).read_all().to_pylist())

    @property
    def downloads(self):
        """The download buttons, by label."""
        return {button.label: button for button in self.at.button if str(button.key).startswith("download ")}

    def download(self, label):
        """Click the button, then fetch the file as downloads.js does."""
        [button] = [button for name, button in self.downloads.items() if name.startswith(label)]
        button.click()
        [file] = self.run().get_component_data("downloads")[0]
        return pop_download(file["url"].rpartition("/")[2])

    def get_component_data(self, name):
        components = (element.proto for element in self.at.get("bidi_component"))
        return [json.loads(component.json) for component in components if component.component_name == name]

    def grid(self, place=0):
        """A table on the page, under the headings that it shows."""
        grid = self.at.dataframe[place]
        config = json.loads(grid.proto.columns or "{}")
        return grid.value.rename(columns=lambda key: config.get(key, {}).get("label", key))

    @property
    def viewers(self):
        return self.get_component_data("tree_viewer")

    def viewer(self, place=0):
        return self.viewers[place]

    @property
    def frame(self):
        return self.viewer()["frames"][self.viewer()["current"]]

    def picture(self):
        """The nodes on show, by index."""
        return read_picture(self.viewer()["parts"][self.frame["view"]]["svg"], self.frame["waiting"])

    def share(self):
        """A new visitor, who opens this one's link."""
        self.unfold("share")
        return App(**dict(parse_qsl(self.at.code[0].value.partition("?")[2])))
