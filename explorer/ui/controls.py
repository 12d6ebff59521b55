"""Widgets that show a value of the visitor's record, and report changes to it."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from inspect import signature
from typing import Any

import streamlit as st

from explorer.data import MAX_BYTES
from explorer.workspace.options import Menu, NumberBox, Switch, TextBox, declarations
from explorer.workspace.session import Session

Changed = Callable[[Any], object]


def edition(key: str) -> int:
    """A widget with a new edition number is a new one, so the old one's value in the browser is ignored."""
    return st.session_state.setdefault("editions", Counter())[key]


def renew(key: str) -> None:
    st.session_state.setdefault("editions", Counter())[key] += 1


def current(key: str) -> str:
    """The key that Streamlit knows a widget's present edition by."""
    return f"{key} {edition(key)}"


def while_current(key: str, callback: Callable[[], None]) -> Callable[[], None]:
    """A callback for a widget's present edition only.

    Streamlit keeps the callbacks of widgets that have left the page, and calls one if a late message names
    it. So it is given only names to keep, and an old edition neither acts nor holds on to an old table.
    """
    st.session_state.setdefault("callbacks", {})[key] = callback
    return partial(_call_if_current, key, current(key))


def discard_callbacks() -> None:
    """Release the tables that they refer to. The next run registers those of the widgets on screen again."""
    st.session_state.pop("callbacks", None)


def _call_if_current(key: str, name: str) -> None:
    if name == current(key) and (callback := st.session_state.get("callbacks", {}).get(key)):
        callback()


def control(
    widget: Callable[..., Any], label: str, key: str, value: Any, changed: Changed, **options: Any
) -> None:
    """The value goes as the widget's default, which every run repeats, so a slow browser cannot miss it."""
    parameters = signature(widget).parameters
    if "index" in parameters:
        options["index"] = None if value is None else options["options"].index(value)
    else:
        options["default" if "default" in parameters else "value"] = value
    widget(label, **_wiring(key, value, changed), **options)


def clearable(
    widget: Callable[..., Any], label: str, key: str, value: Any, changed: Changed, **options: Any
) -> None:
    """A menu or a number box that can be emptied. Streamlit allows that only if its default is None.

    So its value is set instead, and a browser misses that if the run is cut short or the widget's code is
    still loading. It is set again until a run ends after some widget of its kind has been heard from.
    """
    kind = "index" if "index" in signature(widget).parameters else "value"
    heard_from = st.session_state.setdefault("heard from", set())

    def heard(new: Any) -> None:
        heard_from.add(kind)
        changed(new)

    wiring = _wiring(key, value, heard)
    name = wiring["key"]
    is_delivered = name in st.session_state and name in st.session_state.get("delivered", ())
    if value is not None and not is_delivered:
        st.session_state[name] = value
    if kind in heard_from:
        st.session_state.setdefault("undelivered", set()).add(name)
    widget(label, **{kind: None}, **wiring, **options)


def note_delivery() -> None:
    """Call this once a page has been drawn to its end."""
    st.session_state.setdefault("delivered", set()).update(st.session_state.pop("undelivered", ()))


def _wiring(key: str, value: Any, changed: Changed) -> dict[str, Any]:
    # The browser sends every widget's value with every click. If the record has changed by some other way,
    # a click already on its way would bring the old value back as if the visitor had chosen it.
    if st.session_state.get(current(key), value) != value:
        renew(key)
    name = current(key)

    def on_change() -> None:
        if st.session_state[name] != value:
            changed(st.session_state[name])

    return {"key": name, "on_change": while_current(key, on_change)}


def menu(
    label: str,
    key: str,
    choices: Mapping[Any, str],
    value: Any,
    changed: Changed,
    widget: Callable[..., Any] = st.selectbox,
    **options: Any,
) -> None:
    """A choice among values, which may include None. Their labels must differ."""
    values = {text: value for value, text in choices.items()}
    options["options"] = list(values)
    control(widget, label, key, choices[value], lambda text: changed(values[text]), **options)


def option(record: Any, name: str, changed: Changed, **options: Any) -> None:
    """One field of a record, drawn as it is declared. `changed` is given the record with the new value."""
    _declared_widget(record, name, name, lambda new: changed(replace(record, **{name: new})), **options)


def part_option(session: Session, part: str, name: str, **options: Any) -> None:
    """One field of one of the record's parts, such as its calculator, drawn as it is declared."""

    def set_to(new: Any) -> None:
        session.change_part(part, **{name: new})

    _declared_widget(getattr(session.work, part), name, f"{part} {name}", set_to, **options)


def _declared_widget(record: Any, name: str, key: str, set_to: Changed, **options: Any) -> None:
    """`options` go to the widget, and may hold another `widget`, fewer `choices` or tighter bounds."""
    value = getattr(record, name)
    match declarations(record)[name]:
        case Menu(label, choices):
            offered = options.pop("choices", choices)
            menu(label, key, offered, value if value in offered else None, set_to, **options)
        case Switch(label):
            control(options.pop("widget", st.toggle), label, key, value, set_to)
        case TextBox(label, longest):
            widget = options.pop("widget", st.text_input)
            control(widget, label, key, value, lambda typed: set_to(typed[:longest]), **options)
        case NumberBox(label, lowest, highest, step, if_empty):
            declared = {
                "min_value": lowest,
                "max_value": highest,
                "step": step,
                "format": "%g" if step < 1 else None,
            }
            options = declared | options
            if if_empty:
                clearable(st.number_input, label, key, value, set_to, placeholder=if_empty, **options)
            else:
                control(st.number_input, label, key, value, set_to, **options)


def segments(record: Any, name: str, changed: Changed, **options: Any) -> None:
    """A declared menu as a row of buttons."""
    declared = declarations(record)[name]
    assert isinstance(declared, Menu)
    buttons = partial(st.segmented_control, required=True)
    menu(declared.label, name, declared.choices, getattr(record, name), changed, buttons, **options)


def file_box(label: str, key: str, received: Callable[[str, bytes], object]) -> None:
    """An upload box that hands each file over once, though Streamlit reports it again on a page switch."""

    name = current(key)

    def uploaded() -> None:
        file = st.session_state.get(name)
        if file and file.file_id != st.session_state.get(f"{key} handed over"):
            st.session_state[f"{key} handed over"] = file.file_id
            received(file.name, file.getvalue())

    st.file_uploader(label, key=name, on_change=uploaded, max_upload_size=MAX_BYTES // 10**6)
