"""Every other feature through the API, small and large, and the two whole-job comparisons."""

import io
import logging
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from explorer.core import PRESETS, grow
from explorer.core.evaluation import outcome as evaluation
from explorer.core.evaluation.cases import Cases
from explorer.core.evaluation.sampling import resamples, split_rows
from explorer.core.evaluation.stages import losses_by_penalty
from explorer.core.evaluation.voting import losses_of_the_vote
from explorer.core.growth import grower
from explorer.core.pruning.complexity import prune_by_cost
from explorer.core.pruning.path import PruningPath
from explorer.core.pruning.reduced_error import grow_and_prune
from explorer.data import csv_bytes, read_table
from explorer.render import exercise_pack, to_html, to_svg
from explorer.render.exports import dot, python_code, slides, solution
from explorer.render.exports import listings as exports
from explorer.render.style import Style
from explorer.workspace import receiving, storage
from explorer.workspace.predicting import as_download
from explorer.workspace.project import Project
from explorer.workspace.session import Session
from tests.benchmarks.peers import scikit_learn
from tests.benchmarks.tables import make_table
from tests.benchmarks.timing import race, row
from tests.helpers import ROOT, sample
from tests.workspace.uploads import open_file

PEAK_MEMORY = """
import sys, psutil
from explorer.core import grow
from explorer.data import read_table
idle = psutil.Process().memory_info().rss
grow(read_table(sys.argv[1]).frame, "y", "cart", max_depth=8)
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(int(peak.split()[1]) * 1024 - idle)
"""


def jobs(frame):
    target, content = frame.columns[-1], frame.to_csv(index=False).encode()
    frame.to_excel(workbook := io.BytesIO(), index=False)
    tree = grow(frame, target, "cart")
    style, session = Style.of(tree), Session()
    open_file(session, "table.csv", content)
    project = Project.from_selection(session, [session.work.current]).to_bytes()

    def held_out(algorithm, shares):
        parts = split_rows(tree, frame, None, shares, seed=0)
        return [evaluation.evaluate(grow(train, target, algorithm), test) for train, test in parts]

    def error_at_each_size():
        path, cases = PruningPath(tree), Cases.of_frame(tree, frame[::3])
        return losses_by_penalty(path.links, path.strengths(), cases)

    def vote():
        voters = map(grower(tree.settings), resamples(tree, 10, seed=0))
        return list(losses_of_the_vote(voters, Cases.of_frame(tree, frame[::3])))

    return {
        "Read the CSV": lambda: read_table(content),
        "Read the workbook": lambda: read_table(workbook.getvalue()),
        "Grow, no depth limit": lambda: grow(frame, target, "cart"),
        "Predict every row": lambda: tree.predict(frame),
        "Probabilities for every row": lambda: tree.predict_proba(frame),
        "Explain the root": lambda: tree.explain().best.working,
        "Explain the deepest split": lambda: tree.node_of_step(tree.step_count - 1).explain().best.working,
        "Prune by cost": lambda: prune_by_cost(tree, 0.001),
        "Error at each tree size": error_at_each_size,
        'Grow with penalty="cv"': lambda: grow(frame, target, "cart", penalty="cv"),
        "Grow and prune by reduced error": lambda: grow_and_prune(tree, grower(tree.settings)),
        "Ten trees resampled, and their vote": vote,
        "10-fold cross-validation": lambda: held_out("cart", [0.1] * 10),
        "Compare the algorithms": lambda: [held_out(algorithm, [0.3]) for algorithm in PRESETS],
        "SVG": lambda: to_svg(tree),
        "Slides": lambda: slides.to_slides(tree, style),
        "HTML that steps": lambda: to_html(tree),
        "DOT": lambda: dot.to_dot(tree, style),
        "JSON": lambda: exports.to_json(tree),
        "Rules": lambda: exports.to_rules(tree, style),
        "Python": lambda: python_code.to_python(tree),
        "Worked solution": lambda: solution.to_solution(tree, frame, style, "CART"),
        "Download the table": lambda: csv_bytes(frame),
        "Download the predictions": lambda: as_download(tree, session.table),
        "Importances": lambda: tree.importances,
        "Exercises for 30 students": lambda: exercise_pack(students=30, seed=1, table=frame),
        "Save a project": lambda: Project.from_selection(session, [session.work.current]).to_bytes(),
        "Open a project": lambda: receiving.receive(Session(), "work", project),
        "Keep the table in the browser": lambda: storage.build_update(session, storage.Visit()),
    }


def features():
    row("Job", "Penguins, ms", "100,000 x 20 mixed, ms")
    small, large = jobs(sample("penguins")), jobs(make_table(kind="mixed", seed=3))
    for name in small:
        row(name, *(f"{seconds * 1000:,.0f}" for seconds in race(small[name], large[name], budget=1)))
    print()
    row("Job", "Ours", "Theirs", "Ratio")
    against_dtreeviz()
    bytes_to_tree()


def against_dtreeviz():
    if not shutil.which("dot"):
        print("Skipped dtreeviz: it needs Graphviz's dot.")
        return
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    draw_both("iris", sample("iris"), depth=None)
    draw_both("10,000 x 8, depth 5", make_table(10_000, 8), depth=5)


def draw_both(name, frame, depth):
    """Both grow the same CART tree and draw it. Ours is the page of every step, and theirs one picture."""
    import dtreeviz

    target = frame.columns[-1]
    x, (y, classes) = frame.iloc[:, :-1], frame[target].factorize()
    names = {"feature_names": list(x), "target_name": target, "class_names": list(classes)}

    def our_tree():
        return grow(frame, target, "cart", max_depth=depth)

    def their_tree():
        return DecisionTreeClassifier(max_depth=depth, random_state=0).fit(x.to_numpy(), y)

    def theirs():
        return dtreeviz.model(their_tree(), x, y, **names).view().svg()

    assert our_tree().nodes == their_tree().tree_.node_count
    html, svg, peer = race(lambda: to_html(our_tree()), lambda: to_svg(our_tree()), theirs)
    for kind, ours in [("HTML", html), ("SVG", svg)]:
        row(f"{kind} of {name}, {our_tree().nodes} nodes, against dtreeviz", ours, peer, peer / ours)


def bytes_to_tree():
    content = make_table(1_000_000, kind="mixed").round(5).to_csv(index=False).encode()
    times = race(
        lambda: grow(read_table(content).frame, "y", "cart", max_depth=8),
        lambda: scikit_learn(pd.read_csv(io.BytesIO(content)), 8),
    )
    row("1,000,000 x 20 CSV to a depth-8 tree", *times, times[1] / times[0])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.csv")
        path.write_bytes(content)
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, path], cwd=ROOT))
    print(
        f"Its peak memory above idle is {peak / len(content):.1f} "
        f"times the file's {len(content) / 1e6:.0f} MB."
    )
