"""Breaks sheets into numbered pages, which are the same in every kind of file."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ....player.drawing import lettering
from .layout import Blanks, Block, Rules, Sheet, Table
from .pictures import LETTERS, WIDTH, Picture

SIZES = {"A4": (595.28, 841.89), "Letter": (612.0, 792.0)}  # in points; the rest is in pixels
HEIGHT = 976  # of what is on a page. It fits both sizes
LINE, GAP, INDENT, TITLE, BLANKS, LINE_TO_WRITE_ON = 15.5, 5, 14, 28, 28, 24
TIGHTER = 7 / 8  # rows to write on may shrink this much, to keep a question on one page
SPARE = "This page is for rough work"


def pages(sheets: Iterable[Sheet], two_sided: bool) -> Iterator[Sheet]:
    """Sheets with the same header are one student's. `two_sided` gives each an even number."""
    for header, theirs in groupby(sheets, lambda sheet: sheet.header):
        room = HEIGHT - height_of(f"{header} · Page 000 of 000") - 2 * GAP
        own = [page for sheet in theirs for page in _broken(sheet, room)]
        if two_sided and len(own) % 2:
            own.append(Sheet(header, SPARE, []))
        for number, page in enumerate(own, 1):
            yield page._replace(header=f"{header} · Page {number} of {len(own)}")


def _broken(sheet: Sheet, room: float) -> Iterator[Sheet]:
    more = f"{sheet.title} (continued)"
    room -= TITLE * len(title_lines(more))
    tight = [b._replace(lines=b.lines * TIGHTER) if type(b) is Table else b for b in sheet.blocks]
    for blocks in sheet.blocks, tight:
        if sum(height_of(block) + GAP for block in blocks) <= room:
            yield sheet._replace(blocks=blocks)
            return
    page: list[Block] = []
    waiting, left = list(sheet.blocks), room
    while waiting:
        now, later = _split(waiting.pop(0), left - GAP)
        if now is not None:
            page.append(now)
            left -= height_of(now) + GAP
        if later is not None:
            if not page:
                raise ValueError(f"{sheet.title}: a row is taller than a page; use shorter names")
            yield sheet._replace(blocks=page)
            sheet, page, left = sheet._replace(title=more), [], room
            waiting.insert(0, later)
    yield sheet._replace(blocks=page)


def _split(block: Block, room: float) -> tuple[Block | None, Block | None]:
    """The part that fits in `room`, and the rest."""

    def cut(place: int) -> tuple[Block | None, Block | None]:
        match block:
            case Table():
                above, below = block.rows[:place], block.rows[place:]
                return block._replace(rows=above), block._replace(rows=below)
            case Rules():
                return Rules(block.items[:place]), Rules(block.items[place:])
            case str():
                text = lines(block)
                return " ".join(text[:place]), " ".join(text[place:])
        return None, block

    used = 0.0
    for place, height in enumerate(_heights(block)):
        used += height
        if used > room:
            return cut(place) if place else (None, block)
    return block, None


def height_of(block: Block) -> float:
    return sum(_heights(block))


def _heights(block: Block) -> Iterator[float]:
    """Of the parts between which a page may end."""
    match block:
        case Picture():
            yield block.height
        case Blanks():
            yield BLANKS
        case Rules():
            yield from (LINE * len(lines(rule, WIDTH - INDENT)) for rule in block.items)
        case Table():
            heading = cells(block, block.columns, "bold")[1]
            for place, row in enumerate(block.rows or [[""] * len(block.columns)]):
                yield cells(block, row)[1] + (0 if place else heading)
        case _:
            yield from (LINE for _ in lines(block))


def cells(table: Table, row: Sequence[str], font: str = "plain") -> tuple[list[list[str]], float]:
    """The lines in each cell, and the height of the row. The heading is the bold one."""
    pairs = zip(row, table.shares, strict=True)
    texts = [lines(cell, share * WIDTH - 2 * GAP, font) for cell, share in pairs]
    least = 0 if font == "bold" else LINE_TO_WRITE_ON * table.lines
    return texts, max(least, LINE * max(map(len, texts)) + GAP)


def title_lines(title: str) -> list[str]:
    return lines(title, WIDTH * LETTERS / 17, "bold")


def lines(text: str, room: float = WIDTH, font: str = "plain") -> list[str]:
    """A word that is too long for a line is broken, since nothing on a paper may be cut short."""
    found = []
    for line in lettering.wrap(text, LETTERS, room, font):
        if lettering.width(line, LETTERS, font) <= room:
            found.append(line)
            continue
        found.append("")
        for letter in line:
            if lettering.width(found[-1] + letter, LETTERS, font) > room:
                found.append("")
            found[-1] += letter
    return found
