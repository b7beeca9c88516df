"""How many of a class's exam keys differ, their lengths, and the time to set and save them.

python benchmarks/exams.py
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import coastguard as cg

QUESTIONS = ["BF", "DF", "ID", "UC", "GR", "AS", "AS reopening"]
QUESTIONS += ["minimax", "alpha-beta", "heuristic", "BF tree", "GR tree"]
SEEDS, STUDENTS = range(3), 100

for question in QUESTIONS:
    start, different, rows = process_time(), [], set()
    for seed in SEEDS:
        exam = cg.exam([question], STUDENTS, seed)
        keys = [exam.keys(student)[0] for student in exam.students]
        different.append(len({key.to_csv() for key in keys}))
        rows |= {len(key) for key in keys}
    seconds = (process_time() - start) / len(SEEDS)
    print(f"{question}: at least {min(different)} differ, rows {sorted(rows)}, {seconds:.1f} s")

exam = cg.exam(["BF", "AS", "alpha-beta"], 20, seed=0)
for student in exam.students:
    exam.keys(student)
with TemporaryDirectory() as folder:
    path, start = Path(folder, "papers.pdf"), process_time()
    exam.save(path)
    print(f"PDF: {process_time() - start:.0f} s, {path.stat().st_size / 1e6:.1f} MB")
    exam.save_keys(path := Path(folder, "keys.pdf"), compact=True)
    print(f"Compact keys: {path.read_bytes().count(b'/Type /Page ')} pages")
