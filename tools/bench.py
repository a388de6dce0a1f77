"""Time id3lit beside its peers, on the same seeded tables and on one thread each.

Every contender gets a fresh process for every table. A time is the best of several runs, encoding
included, in seconds of CPU. Memory is the most that the first run added to the process, and is measured on Linux only.
"""

import argparse
import ctypes
import json
import os
import platform
import re
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.metrics import accuracy_score, r2_score

from tools import rpart
from tools.contenders import CONTENDERS
from tools.workloads import PUBLIC, WORKLOADS

NATIVE, CODES, LIGHTGBM = "scikit-learn, native", "scikit-learn, codes", "LightGBM"
RPART = "rpart"
EVERYONE = ["id3lit", NATIVE, CODES, LIGHTGBM]
PLAN = {
    "1M rows, category": [*EVERYONE, "id3lit, binary", "id3lit, c4.5"],
    "1M rows, text": EVERYONE,
    "1M rows, text, no pyarrow": EVERYONE,
    "1M rows, 10% missing": ["id3lit, learn", "id3lit, c4.5", CODES, LIGHTGBM],
    "100k rows, category": EVERYONE,
    "100k rows, cross-validated": ["id3lit, auto", RPART],
    "100k rows, floats": ["id3lit", CODES, LIGHTGBM],
    "100k rows, regression": ["id3lit, depth 12", "scikit-learn, depth 12"],
    "1,460 houses": ["id3lit, auto", "id3lit, auto, binary", RPART],
    **{name: ["id3lit, auto", RPART] for name in PUBLIC},
    "7,000 rows, evaluate": ["id3lit, evaluate"],
    "14 rows": ["id3lit", NATIVE, CODES],
    "100,000 ids, 100 classes": ["id3lit, ids kept"],
    "1,000 classes, 20,000 rows of text": ["id3lit"],
    "1,000 classes, 20,000 rows of floats": ["id3lit"],
    "5,000 text columns, 2,000 rows": ["id3lit"],
    "5,000 float columns, 2,000 rows": ["id3lit"],
    "1,200 levels": ["id3lit"],
}


def best_time(call: Callable[[], Any], budget: float) -> float:
    """The best of two runs or more: as many as fit in `budget` seconds."""
    times: list[float] = []
    while len(times) < 2 or sum(times) < budget:
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return min(times)


def megabytes(field: str) -> float:
    """A memory figure for this process, from Linux."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6


def with_peak_memory(call: Callable[[], Any]) -> tuple[Any, float | None]:
    """A call's result, and the most memory that it added."""
    if sys.platform != "linux":
        return call(), None
    ctypes.CDLL(None).malloc_trim(0)  # or the call would reuse what making the table left free
    Path("/proc/self/clear_refs").write_text("5")
    before = megabytes("VmRSS")
    return call(), round(megabytes("VmHWM") - before)


def measure(work: str, name: str) -> dict[str, Any]:
    """One contender on one table. This runs in a process of its own."""
    warnings.simplefilter("ignore", UserWarning)
    table, held_out = WORKLOADS[work]()
    if name == RPART:
        test = table if held_out is None else held_out
        runs = [rpart.fit_and_test(table, test) for _ in range(5 if held_out is None else 2)]
        figures = {"fit": min(run.seconds for run in runs), "nodes": 2 * runs[0].leaves - 1}
        true, mean = test.iloc[:, -1], runs[0].right / len(test)
        score = 1 - mean / true.var(ddof=0) if true.dtype == float else mean
        accuracy = {} if held_out is None else {"accuracy": score}
        return {"work": work, "contender": name, **figures, **accuracy}
    model, memory = with_peak_memory(lambda: CONTENDERS[name](table))
    result = {
        "work": work,
        "contender": name,
        "fit": best_time(lambda: CONTENDERS[name](table), 6),
        "memory": memory,
        "nodes": model.nodes(),
    }
    if held_out is not None:
        rows = held_out.iloc[:, :-1]
        true = held_out.iloc[:, -1]
        scorer = r2_score if true.dtype == float else accuracy_score
        result["accuracy"] = float(scorer(list(true), list(model.predict(rows))))
        result["predict"] = best_time(lambda: model.predict(rows), 1.5)
        result["predict_one"] = best_time(model.predict_one(rows[:1]), 0.3)
    return result


def report(results: list[dict[str, Any]]) -> str:
    """Each figure, with each contender's times as multiples of those of the first on its table."""
    table = pd.DataFrame(results).set_index(["work", "contender"])
    times = table.filter(["fit", "predict", "predict_one"])
    ratios = (times / times.groupby("work").transform("first")).add_suffix(" ratio")
    table = table.join(ratios).rename(
        columns={"fit": "fit s", "predict": "predict s", "predict_one": "one row s", "memory": "peak MB"}
    )
    return str(table.to_string(float_format="{:.4g}".format, na_rep=""))


def machine() -> dict[str, str]:
    """The processor and the versions."""
    cpu = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", cpu.read_text()) if cpu.exists() else []
    packages = {name: version(name) for name in ("numpy", "pandas", "pyarrow", "scikit-learn", "lightgbm")}
    return {
        "processor": names[0] if names else platform.machine(),
        "cores": str(os.cpu_count()),
        "Python": platform.python_version(),
        **packages,
    }


def saved_results(path: Path) -> list[dict[str, Any]]:
    """The figures that a run of only some tables is to keep. One file describes one machine."""
    saved = json.loads(path.read_text())
    if saved["machine"] != machine():
        sys.exit(
            f"{path} was measured on {saved['machine']}, not {machine()}. Save elsewhere, or drop --only."
        )
    return list(saved["results"])


def merged(results: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The latest result of each job, in the order of the plan."""
    latest = {(result["work"], result["contender"]): result for result in results}
    return [latest[work, name] for work, names in PLAN.items() for name in names if (work, name) in latest]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="run only the tables whose names contain this")
    parser.add_argument(
        "--save",
        type=Path,
        help="also write the figures to this JSON file; with --only, its other figures stay",
    )
    arguments = parser.parse_args()
    os.environ.update(dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"))
    has_native = tuple(map(int, version("scikit-learn").split(".")[:2])) >= (1, 10)
    if not has_native:
        print("scikit-learn's native categories need version 1.10 and Python 3.12, so they are left out.")
    if not rpart.installed():
        print("R with rpart is absent (Debian: apt install r-cran-rpart), so it is left out.")
    absent = [NATIVE] * (not has_native) + [RPART] * (not rpart.installed())
    if "ID3LIT_PUBLIC_DATA" not in os.environ:
        print(f"ID3LIT_PUBLIC_DATA names no folder, so {', '.join(PUBLIC)} are left out.")
        absent += PUBLIC
    jobs = [
        (work, name)
        for work, names in PLAN.items()
        for name in names
        if arguments.only in work and name not in absent and work not in absent
    ]
    kept = (
        saved_results(arguments.save) if arguments.only and arguments.save and arguments.save.exists() else []
    )
    results = []
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for work, name in jobs:
            print(f"{work}: {name}", file=sys.stderr, flush=True)
            results.append(pool.submit(measure, work, name).result())
            if arguments.save:  # after every job, so that an interrupted run keeps what it has measured
                figures = {"machine": machine(), "results": merged(kept + results)}
                arguments.save.write_text(json.dumps(figures, indent=1) + "\n")
    print(machine(), report(results), sep="\n")


if __name__ == "__main__":
    main()
