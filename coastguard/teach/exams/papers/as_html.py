"""Sheets as HTML, for a notebook or for a browser to print."""

import base64
import re
from collections.abc import Iterable, Sequence
from html import escape

from ....player.drawing import theme
from .layout import Blanks, Block, Rules, Sheet, Table
from .paging import GAP, INDENT, LINE_TO_WRITE_ON, TITLE
from .pictures import LETTERS, WIDTH, Picture

# The sheet is always white, even in a notebook with a dark theme.
STYLE = f"""<style>
.coastguard-sheet {{ background: {theme.PAPER}; color: {theme.INK}; max-width: 780px;
  padding: 4px 16px 16px; font: 14px/1.3 sans-serif; }}
.coastguard-sheet + .coastguard-sheet {{ break-before: page; }}
div.coastguard-sheet :is(h2, p, ul) {{ margin: 6px 0; }}
div.coastguard-sheet img {{ display: block; max-width: 100%; margin: auto; }}
div.coastguard-sheet table {{ border-collapse: collapse; table-layout: fixed; width: 100%;
  margin: 10px 0; font-size: inherit; }}
div.coastguard-sheet table tr > * {{ border: 1px solid {theme.MUTED}; padding: 2px 8px;
  height: 22px; background: {theme.PAPER}; color: {theme.INK}; max-width: none;
  text-align: left !important; overflow-wrap: anywhere; }}
.coastguard-sheet tr {{ break-inside: avoid; }}
</style>"""
# Nothing here is taller than `paging` allows for, so the browser adds no page of its own.
PRINTED = f"""<style>
body {{ margin: 0; }}
div.coastguard-sheet {{ width: {WIDTH}px; margin: auto; padding: 0;
  font: {LETTERS}px/15px "DejaVu Sans", Arial, sans-serif; }}
@media screen {{ div.coastguard-sheet {{ padding: 24px; }} }}
div.coastguard-sheet > :is(p, ul, table, img) {{ margin: 0 auto {GAP}px; }}
div.coastguard-sheet > p:first-child {{ border-bottom: 1px solid; padding-bottom: 3px; }}
div.coastguard-sheet > h2 {{ font-size: 17px; line-height: {TITLE}px; margin: 0; }}
div.coastguard-sheet > ul {{ padding-left: {INDENT}px; }}
div.coastguard-sheet > p {{ overflow-wrap: anywhere; }}
div.coastguard-sheet > p.blanks {{ padding-top: 12px; }}
div.coastguard-sheet table tr > * {{ padding: 2px 4px; height: auto; box-sizing: border-box; }}
</style>"""


def printable(title: str, pages: Iterable[Sheet], size: str) -> bytes:
    head = f"<!doctype html><meta charset='utf-8'><title>{escape(title)}</title>"
    paper = f"<style>@page {{ size: {size}; margin: 36px; }}</style>"
    return (head + STYLE + PRINTED + paper + "".join(map(sheet, pages))).encode()


def sheet(given: Sheet) -> str:
    top = f"<p>{escape(given.header)}</p><h2>{escape(given.title)}</h2>"
    return f"<div class='coastguard-sheet tex2jax_ignore'>{top}{blocks(given.blocks)}</div>"


def blocks(given: Iterable[Block]) -> str:
    return "".join(map(_block, given))


def _block(block: Block) -> str:
    match block:
        case Picture():
            source = f"data:image/svg+xml;base64,{base64.b64encode(block.alone().svg()).decode()}"
            return image(block, source)
        case Rules():
            return f"<ul>{''.join(f'<li>{escape(rule)}</li>' for rule in block.items)}</ul>"
        case Blanks():
            lines = (f"{escape(label)}: {'_' * 30}" for label in block.labels)
            return f"<p class='blanks'>{' '.join(lines)}</p>"
        case Table():
            return _table(block)
    # A browser would end a line in the middle of an edge.
    text = re.sub(
        r"(?<![^ ])[^ ]+–[^ ]+", r"<span style='white-space: nowrap'>\g<0></span>", escape(block)
    )
    return f"<p>{text}</p>"


def image(picture: Picture, source: str) -> str:
    return f'<img alt="The problem" width="{picture.width:.0f}" src="{source}">'


def _table(table: Table) -> str:
    height = f" style='height: {LINE_TO_WRITE_ON * table.lines:g}px'" if table.lines else ""

    def line(cells: Sequence[str]) -> str:
        return f"<tr{height}>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>"

    pairs = zip(table.columns, table.shares, strict=True)
    head = "".join(f"<th style='width: {share:.1%}'>{escape(name)}</th>" for name, share in pairs)
    body = "".join(map(line, table.rows))
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
