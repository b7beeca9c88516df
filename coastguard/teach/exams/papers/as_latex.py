"""Sheets as LaTeX that needs only its base packages and lmodern, and a PDF of its pictures."""

import hashlib
import io
import re
from collections.abc import Iterable
from typing import Any
from unicodedata import normalize

from ....player.drawing import lettering
from .as_pdf import pdf_pages
from .fonts import Printed, width_of, words
from .layout import Blanks, Block, Rules, Sheet, Table
from .pictures import LETTERS, WIDTH, Picture

PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,graphicx,array}
\usepackage[SIZEpaper,textwidth=177mm,textheight=258mm,centering]{geometry}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setlength{\partopsep}{-6pt}
% A page that is too full shrinks. An extra page would put two students on one sheet.
\newsavebox{\contents}
\newenvironment{onepage}
  {\begin{lrbox}{\contents}\begin{minipage}[b]{\textwidth}\raggedright\setlength{\parskip}{3pt}}
  {\end{minipage}\end{lrbox}%
   \ifdim\dimexpr\ht\contents+\dp\contents>0.99\textheight
   \resizebox*{!}{0.99\textheight}{\usebox{\contents}}\else\usebox{\contents}\fi\clearpage}
\exhyphenpenalty=10000
\newcolumntype{P}[1]{>{\raggedright\arraybackslash}p{\dimexpr#1\linewidth-2\tabcolsep-1pt}}
"""
COMMANDS = {sign: "\\" + sign for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",  # or it would be read as an option of what comes before
    "\N{NO-BREAK SPACE}": "~",
    "α": r"$\alpha$",
    "β": r"$\beta$",
    "∞": r"$\infty$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "→": r"$\to$",
    "←": r"$\gets$",
    "ⁿ": "$^n$",
}
# What pdflatex reads with no help: Latin letters, except a few that its fonts don't have.
PLAIN = re.compile("(?![ĦħĸĿŀŉŦŧ])[ -~¡-žȘ-ț–—‘’“”„…]")
ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030c\u0323\u0327",
        "`'^~=u.\"vdc",
        strict=True,
    )
)


def document(pages: Iterable[Sheet], size: str) -> tuple[bytes, str, bytes]:
    """The source; and the name and the bytes of its pictures' file."""
    file = io.BytesIO()
    with pdf_pages(file) as pdf:
        body = "\n".join(map(LatexWriter(pdf).page, pages))
    # The name comes from the contents, so that a sheet never gets another sheet's pictures.
    name = f"pictures-{hashlib.sha256(file.getvalue()).hexdigest()[:10]}.pdf"
    figure = rf"\newcommand{{\drawing}}[2]{{\includegraphics[page=#1,#2]{{{name}}}}}"
    preamble = PREAMBLE.replace("SIZE", size.lower())
    source = f"{preamble}{figure}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    return source.encode(), name, file.getvalue()


class LatexWriter:
    def __init__(self, pdf: Any) -> None:
        self.pdf = pdf
        self.drawn: dict[str, str] = {}

    def page(self, page: Sheet) -> str:
        header = rf"\begin{{onepage}}{self._text(page.header)}\par\smallskip\hrule\medskip"
        title = rf"{{\Large\bfseries {self._text(page.title)}\par}}"
        return "\n\n".join([header, title, *map(self._block, page.blocks), r"\end{onepage}"])

    def _block(self, block: Block) -> str:
        match block:
            case Picture():
                size = rf"width={block.width / WIDTH:.2f}\linewidth"
                return rf"\centerline{{{self._drawing(block, size)}}}"
            case Rules():
                items = "".join(f"\\item {self._text(rule)}\n" for rule in block.items)
                return (
                    f"\\begin{{itemize}}\\setlength{{\\itemsep}}{{-3pt}}\n{items}\\end{{itemize}}"
                )
            case Blanks():
                lines = (rf"{self._text(label)}: \hrulefill" for label in block.labels)
                return r"\medskip\makebox[\linewidth]{" + r"\quad ".join(lines) + "}"
            case Table():
                return self._table(block)
        return self._text(block)

    def _table(self, table: Table) -> str:
        columns = "".join(f"P{{{share:.3f}}}|" for share in table.shares)
        strut = r"\rule{0pt}{3.6mm}"
        room = rf"\rule[{4.2 - 6 * table.lines:.1f}mm]{{0pt}}{{{6 * table.lines:g}mm}}"
        heading = " & ".join(rf"\textbf{{{self._text(name)}}}" for name in table.columns)
        start = room if table.lines else strut
        rows = [start + " & ".join(map(self._text, row)) + r" \\ \hline" for row in table.rows]
        top = rf"\begin{{tabular}}{{|{columns}}} \hline {strut}{heading} \\ \hline"
        return "\n".join([top, *rows, r"\end{tabular}\smallskip"])

    def _drawing(self, picture: Picture, size: str) -> str:
        picture.alone(Printed).add_page_to(self.pdf)
        return rf"\protect\drawing{{{self.pdf.get_pagecount()}}}{{{size}}}"

    def _text(self, text: str) -> str:
        return " ".join(map(self._word, words(text)))

    def _word(self, word: str) -> str:
        """A word in a script that pdflatex can't set, such as Arabic, is drawn."""
        typed = [COMMANDS.get(each) or _typed(lettering.printable(each)) for each in word]
        if all(typed):
            return re.sub(r"([-<>,'])(?=\1)", r"\1{}", "".join(typed))  # "--" would be a dash
        if word not in self.drawn:
            width = width_of(word, LETTERS) + 2
            room = max(width, lettering.width(word, LETTERS))
            picture = Picture(lambda on, box: on.text((1, 8), word, align=0, room=room), 16, width)
            self.drawn[word] = self._drawing(picture, "height=1.25em")
        return rf"\protect\raisebox{{-0.3em}}{{{self.drawn[word]}}}"


def _typed(letter: str) -> str:
    """How LaTeX spells it, or "" if it can't."""
    if PLAIN.match(letter):
        return letter
    typed, *marks = list(normalize("NFD", letter))
    if not (typed.isascii() and marks and set(marks) <= ACCENTS.keys()):
        return ""
    for mark in sorted(marks):  # those above go on first
        typed = f"\\{ACCENTS[mark]}{{{typed}}}"
    return typed
