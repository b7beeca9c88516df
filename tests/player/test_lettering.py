"""Run this file as a script to make the table of letter widths again."""

import json
from collections import defaultdict
from pathlib import Path

import pytest
from matplotlib.font_manager import findfont, get_font
from matplotlib.textpath import TextToPath

from coastguard.player.drawing import lettering
from coastguard.player.drawing.outlines import FONTS
from coastguard.player.drawing.ticks import ticks


@pytest.mark.parametrize("font", FONTS)
def test_text_is_as_wide_as_matplotlib_sets_it(font):
    def span(text):
        return TextToPath().get_text_width_height_descent(text, FONTS[font], ismath=False)[0]

    for letter in "Wil 09→×∞≤…éЖβ✓":
        expected = span(f"|{letter}|") - span("||")
        assert lettering.width(letter, 100, font) == pytest.approx(expected, abs=0.1), letter


def test_ticks_are_round_and_whole_if_they_can_be():
    assert ticks(0, 418, 5) == [0, 100, 200, 300, 400]
    assert ticks(-3, 3, 20) == [-3, -2, -1, 0, 1, 2, 3]
    assert ticks(0.2, 1.4, 3) == [0.5, 1]
    assert ticks(0.5, 4.9, 2) == [2, 4]


def measured(properties):
    from matplotlib.ft2font import LoadFlags  # new in matplotlib 3.10

    font, letters = get_font(findfont(properties)), defaultdict(str)
    font.set_size(font.units_per_EM, 72)

    def advance(glyph):
        return round(font.load_glyph(glyph, LoadFlags.NO_HINTING).linearHoriAdvance / 2**16)

    other = advance(0)
    for code, glyph in sorted(font.get_charmap().items()):
        units = advance(glyph)
        if chr(code).isprintable() and units != other:
            letters[units] += chr(code)
    return {"em": font.units_per_EM, "other": other, "letters": dict(sorted(letters.items()))}


if __name__ == "__main__":
    table = json.dumps({name: measured(font) for name, font in FONTS.items()}, ensure_ascii=False)
    Path(lettering.__file__).with_name("letter_widths.json").write_text(table + "\n", "utf-8")
