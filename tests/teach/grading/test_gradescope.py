"""What Gradescope is given. Installing it needs a network, so that is not run here."""

import json
import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

from coastguard.cli import main
from coastguard.teach.grading.gradescope import results_json
from coastguard.teach.grading.marks import Mark
from coastguard.teach.grading.questions import ManualQuestion, SearchQuestion
from tests.teach.grading.support import write

QUESTIONS = [SearchQuestion("a", "BF", 2), SearchQuestion("b", "DF", 4), ManualQuestion("report")]
MANUAL = Mark(None, "", "")


def seen_at_once(results):
    shown = [test for test in results["tests"] if test.get("visibility", "visible") == "visible"]
    return json.dumps([results["output"], shown])


def test_feedback_waits_until_it_is_published():
    marks = [Mark(1, "", "SECRET"), Mark(0.75, "slip", "SECRET", flags=["SECRET"]), MANUAL]
    results = json.loads(results_json(QUESTIONS, marks, ["x.zip could not be read."]))
    assert results["score"] == 5 and [t.get("score") for t in results["tests"]] == [2, 3, None]
    assert "SECRET" not in seen_at_once(results) and "x.zip" in seen_at_once(results)


@pytest.mark.parametrize("marks", [[], [Mark(1, "", ""), Mark(None, "", "SECRET"), MANUAL]])
def test_what_is_not_marked_has_no_score(marks):
    results = json.loads(results_json(QUESTIONS, marks, ["SECRET"]))
    assert "score" not in results and "score" not in results["tests"][1]
    assert "not your mark" in seen_at_once(results) and "SECRET" not in seen_at_once(results)
    assert "SECRET" in results["tests"][-1]["output"]


def test_the_zip_stays_away_from_the_handout_and_from_other_files(tmp_path, capsys):
    assert main(["handout", "searches", str(tmp_path / "out")]) == 0
    write(tmp_path, {"old.zip": "mine"})
    for name, words in [("out/a.zip", "the handout"), ("old.zip", "already"), ("a", ".zip")]:
        assert main(["autograder", "searches", str(tmp_path / name)]) == 2
        assert words in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_zip_is_whole_and_leaves_results_even_if_the_marking_fails(tmp_path):
    task = "import coastguard as cg\nquestions = [cg.SearchQuestion('bf', 'BF')]"
    write(tmp_path, {"my task.py": task, "autograder/results/stdout": ""})
    assert main(["autograder", str(tmp_path / "my task.py"), str(tmp_path / "a.zip")]) == 0
    with ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(source := tmp_path / "autograder/source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    assert (source / "assignment/my task.py").read_text() == task
    assert (source / "coastguard/teach/grading/pages.css").exists()
    assert "pandas" in (needs := (source / "requirements.txt").read_text()) and "mypy" not in needs
    subprocess.run(["bash", "-n", source / "setup.sh"], check=True)
    with_no_python = os.environ | {"COASTGUARD_ROOT": str(tmp_path)}
    subprocess.run(["bash", source / "run_autograder"], env=with_no_python, check=True)
    results = json.loads((tmp_path / "autograder/results/results.json").read_bytes())
    assert "score" not in results and "not your mark" in results["output"]
    assert (tmp_path / "autograder").stat().st_mode & 0o077 == 0
