"""Describe today's stored formats. After adding a field: python -m tests.workspace.stored_formats"""

import json
from dataclasses import fields

from pydantic import TypeAdapter

from explorer.workspace import link, link_fields
from explorer.workspace.link_parameters import READERS
from explorer.workspace.record import Work
from tests.helpers import ROOT

FORMAT_DIRECTORY = ROOT / "docs" / "formats"


def build_state_schema():
    """The record's JSON schema, without the class names and docstrings, which are not stored."""
    schema = TypeAdapter(Work).json_schema()
    definitions = schema.pop("$defs")

    def inline(node, is_field_map=False):
        if isinstance(node, list):
            return [inline(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return inline(definitions[node["$ref"].rpartition("/")[2]])
        omitted = () if is_field_map else ("title", "description")
        return {key: inline(value, key == "properties") for key, value in node.items() if key not in omitted}

    return inline(schema)


def list_url_parameters():
    """A name such as `trial` also takes its fields, as in trial.method."""
    record_fields = [
        field.name
        for kind, excluded in link_fields.ELSEWHERE.items()
        for field in fields(kind)
        if field.name not in excluded
    ]
    return sorted([*link.TABLE_PARAMETERS, *READERS, *record_fields])


FORMATS = {"state.schema.json": build_state_schema, "url-parameters.json": list_url_parameters}

if __name__ == "__main__":
    for file_name, build in FORMATS.items():
        text = json.dumps(build(), indent=1, ensure_ascii=False)
        (FORMAT_DIRECTORY / file_name).write_text(text + "\n", encoding="utf-8")
