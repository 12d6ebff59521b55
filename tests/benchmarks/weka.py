"""ID3 and C4.5 beside Weka's Id3 and J48. Times are in seconds."""

import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from explorer.core import grow
from tests.benchmarks.tables import make_table
from tests.benchmarks.timing import race, row

WEKA = Path("/usr/share/java/weka.jar")


def weka():
    """Weka's own figure for building the model, without starting Java or reading the file."""
    if not WEKA.exists():
        print("Skipped: install Debian's weka.")
        return
    row("Case", "Ours", "Weka", "Ratio", "Our leaves", "Weka's leaves")
    cases = [("Id3", "id3", {"kind": "categorical"}), ("J48", "c45", {"kind": "categorical"})]
    cases += [("J48", "c45", {"kind": "mixed"}), ("J48", "c45", {"kind": "mixed", "missing": 0.1})]
    for peer, algorithm, shape in cases:
        frame = make_table(**shape)
        with tempfile.TemporaryDirectory() as folder:
            train, test = Path(folder, "train.arff"), Path(folder, "test.arff")
            kinds = (
                "numeric" if c.dtype == float else f"{{{','.join(c.dropna().unique())}}}"
                for _, c in frame.items()
            )
            header = "@relation r\n" + "".join(
                f"@attribute {n} {k}\n" for n, k in zip(frame, kinds, strict=True)
            )
            for path, rows in ((train, frame), (test, frame[:1])):
                path.write_text(f"{header}@data\n{rows.to_csv(index=False, header=False, na_rep='?')}")
            command = [
                "java",
                "-Xmx8g",
                "-cp",
                WEKA,
                f"weka.classifiers.trees.{peer}",
                "-t",
                train,
                "-T",
                test,
            ]
            printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        theirs = float(re.search(r"Time taken to build model: ([\d.]+)", printed)[1])
        [ours] = race(partial(grow, frame, "y", algorithm), rounds=3)
        their_leaves = len(re.findall(r": c\d+(?! \(0\.0\))(?: |$)", printed, re.M))
        row(f"{peer}, {shape}", ours, theirs, theirs / ours, grow(frame, "y", algorithm).leaves, their_leaves)
