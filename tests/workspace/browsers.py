"""A model of the browser's storage in dictionaries, which follows the protocol as ui/storage.js does."""

import json
from urllib.parse import parse_qsl, urlsplit

from explorer.workspace import room, storage
from explorer.workspace.session import Session


def matches_deletion(entry_name, deletion):
    key, _, version_id = entry_name.rpartition(" ")
    return deletion["key"] in (None, key) and deletion["version_id"] in (None, version_id)


class Browser:
    def __init__(self):
        self.entries, self.files, self.views, self.deletions = {}, {}, {}, []
        self.last_deletion_id = 0

    def open(self, query="", fragment=""):
        return Tab(self).load(query, fragment)

    def open_url(self, url):
        return self.open(urlsplit(url).query, urlsplit(url).fragment)

    def log_deletion(self, visit, deletion):
        if deletion["key"] is None:
            self.views, self.deletions = {}, []
        self.entries = {
            name: each for name, each in self.entries.items() if not matches_deletion(name, deletion)
        }
        self.last_deletion_id += 1
        self.deletions.append({"id": self.last_deletion_id, "visit": visit, "deletion": deletion})

    def delete_unused_files(self):
        used_names = {name for entry in self.entries.values() for name in entry["files"]}
        self.files = {name: text for name, text in self.files.items() if name in used_names}
        return used_names - self.files.keys()


class Tab:
    def __init__(self, browser):
        self.browser, self.state, self.query = browser, {}, None

    def load(self, query, fragment="", navigation="link"):
        browser, self.session = self.browser, Session()
        self.visit = storage.start_visit(self.session, dict(parse_qsl(query, keep_blank_values=True)))
        snapshot = {
            "entries": {name: entry["record"] for name, entry in browser.entries.items()},
            "views": browser.views,
            "deletions": browser.deletions,
            "tab": self.state,
            "navigation": "reload" if query == self.query else navigation,
            "fragment": fragment,
        }
        self.send(
            batch={
                "index": 0,
                "chunks": [("", json.dumps(snapshot)), *browser.files.items()],
                "is_last": True,
            }
        )
        self.owned_entries, self.written_parts = set(self.visit.restored_entries), None
        self.logged_deletion_count = 0
        return self.save()

    def reload(self):
        return self.save().load(self.query)

    def send(self, **message):
        storage.handle_message(self.session, self.visit, message)

    def save(self):
        """End a run, and answer as the browser would until it has nothing more to ask."""
        room.make_room(self.session)
        browser, update = self.browser, storage.build_update(self.session, self.visit)
        self.query = update["query"]
        for deletion in update["deletions"][self.logged_deletion_count :]:
            browser.log_deletion(self.visit.token, deletion)
            self.release_entries(deletion | {"version_id": None})
        self.logged_deletion_count = len(update["deletions"])
        others = [each for each in browser.deletions if each["visit"] != self.visit.token]
        if deletions := [each for each in others if each["id"] > update["deletionId"]]:
            for each in deletions:
                self.release_entries(each["deletion"])
            self.send(deletions=deletions)
            return self.save()
        if missing_files := self.write(update):
            self.send(missing_files=missing_files)
            return self.save()
        return self

    def release_entries(self, deletion):
        self.owned_entries = {name for name in self.owned_entries if not matches_deletion(name, deletion)}

    def write(self, update):
        browser = self.browser
        for name in self.owned_entries - update["entries"].keys():
            browser.entries.pop(name, None)
        for name, entry in update["entries"].items():
            if name in browser.entries or name not in self.owned_entries:
                browser.entries[name] = entry
        browser.views["last"] = update["view"]
        for name, record in update["parts"].items():
            if self.written_parts and record != self.written_parts[name]:
                browser.views[name] = record
        browser.files |= {name: text.decode() for name, text in update["files"].items()}
        self.owned_entries, self.written_parts = set(update["entries"]), update["parts"]
        self.state = {
            "record": update["view"],
            "primary_entries": update["primaryEntries"],
            "deletion_id": browser.last_deletion_id,
        }
        return sorted(browser.delete_unused_files() & set(update["fileNames"]))
