import csv
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from plyground._session import find_program

EXAMPLES = Path(__file__).parent.parent.parent / "examples"

AGENTS = """
from util import BIGGEST

class MultiAgentSearchAgent:
    def __init__(self, depth):
        self.depth = int(depth)

class MinimaxAgent(MultiAgentSearchAgent):
    def value(self, state, agent, depth):
        if depth == self.depth or state.isWin() or state.isLose():
            return state.getScore()
        after = (agent + 1) % state.getNumAgents()
        best = -BIGGEST if agent == 0 else BIGGEST
        for action in state.getLegalActions(agent):
            child = self.value(state.generateSuccessor(agent, action), after, depth + (after == 0))
            best = max(best, child) if agent == 0 else min(best, child)
        return best

    def getAction(self, state):
        return max(state.getLegalActions(0), key=lambda action: self.value(state.generateSuccessor(0, action), 1, 0))
"""


def marks(folder, files, *arguments):
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as download:
        for name, content in files.items():
            download.writestr(name, content)
    command = [find_program(), arguments[0], "--csv", "marks.csv", "--feedback", "pages", "--each", "class.zip"]
    done = subprocess.run([*command, *arguments[1:]], cwd=folder, capture_output=True, text=True, check=False)
    if "cannot be confined here" in done.stderr:
        done = subprocess.run([*command, "--trust", *arguments[1:]], cwd=folder, capture_output=True, check=False)
    assert (folder / "marks.csv").exists(), done.stderr
    with open(folder / "marks.csv", encoding="utf-8", newline="") as sheet:
        return {row["student"]: row for row in csv.DictReader(sheet)}


def test_a_class_of_course_files_is_audited(tmp_path):
    (tmp_path / "starter").mkdir()
    (tmp_path / "starter" / "util.py").write_text("BIGGEST = float('inf')\n")
    files = {
        "right_1_11_multiAgents-2.py": AGENTS,
        "wrong_2_12_multiAgents.py": AGENTS.replace("-BIGGEST if", "0 if"),
        "typo_3_13_multiAgents.py": AGENTS + "(",
        "essay_4_14_essay.pdf": "",
    }
    rows = marks(tmp_path, files, "audit", "multiAgents.py", "--with", "starter")
    assert {name: (row["verdict"], row["score"]) for name, row in rows.items()} == {
        "right": ("no-fault-found", "100"),
        "wrong": ("faulty", "0"),
        "typo": ("unchecked", ""),
        "essay": ("unchecked", ""),
    }
    assert "SyntaxError" in rows["typo"]["problem"]
    assert rows["wrong"]["where"].startswith("multiAgents.py:")
    assert rows["wrong"]["faults"] in (tmp_path / "pages" / "wrong_2.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("error", ["PermissionError", "MemoryError"])
def test_a_search_that_the_machine_ends_gets_no_score(tmp_path, error):
    program = f"""
def minimax(node, is_max):
    if node == 99:
        raise {error}
    if isinstance(node, int):
        return node
    values = [minimax(child, not is_max) for child in node]
    return max(values) if is_max else min(values)

print(minimax([[3, 12, 8], [2, 4, 6], [14, 5, 2]], True))
print(minimax([[3, 12], [2, 99]], True))
"""
    row = marks(tmp_path, {"a_1_11_main.py": program}, "audit", "--", "python3", "main.py")["a"]
    assert (row["verdict"], row["score"]) == ("unchecked", "")
    assert row["problem"].startswith(f"it crashes: {error}")


def test_a_python_program_is_found_at_any_depth_and_may_print_any_letter(tmp_path):
    solution = (EXAMPLES / "submissions" / "s1" / "main.py").read_text(encoding="utf-8")
    files = {
        "A One_1_assignsubmission_file/hw/src/solve.py": "import sys\nfrom src import greeting\n" + solution,
        "A One_1_assignsubmission_file/hw/src/greeting.py": "print('\\N{GREEK SMALL LETTER ALPHA}')",
        "B Two_2_assignsubmission_file/main.py": "board = input('Board? ')",
    }
    rows = marks(tmp_path, files, "grade")
    assert rows["A One"]["verdict"] == "correct"
    assert rows["B Two"]["problem"].startswith("it waits for the keyboard")


@pytest.mark.skipif(not shutil.which("javac"), reason="it needs a JDK")
def test_a_java_program_is_built(tmp_path):
    main = """package hw.one; // caf\xe9
    public class Cleaner { public static void main(String[] arguments) { Helper.fail(arguments.length); } }"""
    helper = 'package hw.one; class Helper { static void fail(int count) { throw new Error("got " + count); } }'
    folder = "A One_1_assignsubmission_file/src/hw/one"
    files = {f"{folder}/Cleaner.java": main.encode("cp1252"), f"{folder}/Helper.java": helper}
    assert marks(tmp_path, files, "grade")["A One"]["problem"].endswith("java.lang.Error: got 3")
