"""Any record survives the project file, the browser's storage, the address and a link with a table."""

import random
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from explorer.core import Split
from explorer.data import Choices, Edits, read_table
from explorer.data.formats.settled import settled_bytes
from explorer.workspace import address, receiving, sharing, tables
from explorer.workspace.exercises import PackWork
from explorer.workspace.project import Project
from explorer.workspace.record import SecondFile, TableWork, TargetWork, Work
from explorer.workspace.session import Session
from tests.workspace.any_record import any_record
from tests.workspace.browsers import Browser
from tests.workspace.uploads import open_file

OWN = "Survey\nsky;größe;y\nSun;1,5;no\nsun;2,5;no\nfog;3;yes\nrain;?;yes\nfog;7;no\n".encode()
SEEDS = range(25)


def any_session(seed, own):
    """Only what must agree with the table is given. Every other field is drawn at random."""
    chance, session = random.Random(seed), Session()
    if own:
        open_file(session, "mine.csv", OWN)
        choices = Choices(
            edits=Edits().with_cell(3, "größe", "9").with_row({"y": "no"}), undone={"merge:sky"}
        )
    else:
        choices = Choices(kinds=(("windy", "category"),))
    tables.revise(session, replace(choices, undone=frozenset(choices.undone)))
    table, names = session.work.table, session.columns.names
    splits = ((), Split(names[0], chance.choice([None, 1.5, float("inf")]) if own else None))
    target = any_record(TargetWork, chance, history=((), (splits,)))
    second = {"test": SecondFile(session.shelf.add_file(b"sky,y\nfog,no\n"), "test.csv")} if own else {}
    given = {
        name: getattr(table, name) for name in ("title", "source", "choices", "blank_rows", "course_file")
    }
    table = any_record(
        TableWork,
        chance,
        **given,
        target=names[-1],
        count=None,
        used={chance.choice(names): chance.random() < 0.5},
        targets={names[-1]: target},
        files=second,
        settled=None,
        received_version=None,
    )
    key = session.work.current
    session.work = any_record(Work, chance, tables={**session.work.tables, key: table}, current=key)
    return session


SCREENS = [
    ("Grow", {"learn_tab": "practise"}, []),
    ("Learn", {}, ["lesson"]),
    ("Learn", {"learn_tab": "practise"}, ["practice"]),
    ("Learn", {"learn_tab": "class"}, []),
    ("Entropy", {"entropy_tab": "counts"}, ["calculator"]),
    ("Entropy", {"entropy_tab": "game"}, ["game", "halving"]),
]


def open_any_page(session, seed):
    """Returns the personal parts that it shows."""
    session.page, tabs, visible_parts = SCREENS[seed % len(SCREENS)]
    session.work = replace(session.work, tabs={**session.work.tabs, **tabs})
    return visible_parts


def reset_personal_parts(work, visible_parts):
    hidden_parts = {"lesson", "practice", "calculator", "game", "halving", "pack"} - set(visible_parts)
    return replace(work, **{name: getattr(Work(), name) for name in hidden_parts})


def same_work(copy, session):
    assert replace(copy.work, tables={}) == replace(session.work, tables={})
    assert replace(copy.work.table, received_version=None) == session.work.table
    assert copy.table.frame.equals(session.table.frame)


@pytest.mark.parametrize("own", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_project(seed, own):
    session, copy = any_session(seed, own), Session()
    receiving.receive(
        copy, "saved", Project.from_selection(session, session.work.tables, True, True).to_bytes()
    )
    session.work = replace(session.work, pack=PackWork())
    same_work(copy, session)
    assert copy.shelf.files.keys() >= set(session.work.table.files_named) - {"tennis"}


@pytest.mark.parametrize("own", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_browser(seed, own):
    tab = Browser().open()
    tab.session = session = any_session(seed, own)
    same_work(tab.reload().session, session)
    same_work(tab.browser.open().session, session)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_address_of_a_sample(seed):
    session = any_session(seed, own=False)
    visible_parts = open_any_page(session, seed)
    copy = Browser().open(address.query(session)).session
    assert copy.problem == ""
    # The target is written out, so it is no longer a guess.
    session.work = session.work.with_table(target_is_a_guess=False)
    assert "pack." not in address.query(session)  # Students see the address, and the seed gives every key.
    session.work = reset_personal_parts(session.work, visible_parts)
    same_work(copy, session)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_link_that_holds_the_table(seed):
    session = any_session(seed, own=True)
    visible_parts = open_any_page(session, seed)
    url = urlsplit(sharing.offer(session, "http://school/", with_table=True).link)
    copy = Browser().open(url.query, url.fragment).session
    table = replace(session.work.table, source=copy.work.table.source, choices=Choices(), files={})
    work = reset_personal_parts(session.work, visible_parts)
    session.work = replace(work, current=copy.work.current, tables={copy.work.current: table})
    session.shelf.put(copy.work.current, replace(any_session(seed, own=True).table, choices=Choices()))
    same_work(copy, session)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_address_of_an_own_table_says_nothing_of_it(seed):
    session = any_session(seed, own=True)
    names = {part.partition("=")[0].partition(".")[0] for part in address.query(session).split("&")}
    on_a_sample = replace(session.work, tables=Session().work.tables, current="tennis")
    usual = {
        part.partition("=")[0].partition(".")[0] for part in address.query(Session(on_a_sample)).split("&")
    }
    assert names == usual - {"sample", "target"} | {"table"}
    assert "mine" not in address.query(session)


@pytest.mark.parametrize(
    "text",
    [
        OWN,
        b'a,b,c,d\n"two\nlines",007,1e-300,9007199254740993\n"say ""hi""",010,0.1,12\n\'NA,020,,13\n',
        b"a,b\nTotal,\n,\nTotal,\nx,\n",
        b"column 2,Unnamed: 0\n1.250,=1+1\n2.125,'=2\n",
    ],
)
def test_a_settled_table_is_read_cell_for_cell(text):
    frame = read_table(text, Choices(edits=Edits(added=2))).frame
    again = read_table(settled_bytes(frame))
    assert again.frame.astype(object).equals(frame.astype(object))
    assert (list(again.frame.columns), again.notes) == (list(frame.columns), [])
