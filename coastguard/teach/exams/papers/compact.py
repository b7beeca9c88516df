"""Keys as one table for each question, with a row for each paper."""

from collections.abc import Iterator, Mapping, Sequence

from ..question import Question, unbroken, written
from .layout import Sheet, Table, results


def sheets(header: str, papers: Mapping[str, Sequence[Question]]) -> Iterator[Sheet]:
    for number, versions in enumerate(zip(*papers.values(), strict=True), 1):
        first = versions[0]
        rest = [name for name in first.key if not name.startswith(("Step", "Frontier", "Path"))]
        columns = sorted(rest, key=lambda name: not name.startswith("Node"))
        named = dict(zip(papers, versions, strict=True))
        if all(each is first for each in versions) and len(named) > 1:
            named = {"All": first}
        rows = [[name, _steps(each, columns), results(each)] for name, each in named.items()]
        table = Table(["Paper", _step(columns), "Answers"], rows, [0.2, 0.6, 0.2])
        yield Sheet(header, f"Question {number}: {first.title}", [table])


def _steps(question: Question, columns: list[str]) -> str:
    rows = question.key[columns].itertuples(index=False)
    return "; ".join(unbroken(_step(list(map(written, row)))) for row in rows)


def _step(cells: list[str]) -> str:
    return f"{cells[0]} ({', '.join(cells[1:])})" if cells[1:] else cells[0]
