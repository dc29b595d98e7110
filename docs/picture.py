"""Draws the README's picture from a real game. Run this file to refresh assets/play.svg."""

import textwrap
from html import escape
from pathlib import Path

import eventcore
from eventcore.chronicle import scenes
from eventcore.cli._chronicle import print_in_force, print_scenes
from eventcore.cli._output import Page

FILE = Path(__file__).parent / "assets" / "play.svg"
_COLUMNS, _LINE_HEIGHT = 100, 20
_COLOURS = {"cyan": "#6cd4dc", "green": "#8fd694", "yellow": "#e8cf7a", "dim": "#9a9a9a"}


class _Canvas(Page):
    def __init__(self) -> None:
        self.rows: list[tuple[str, str]] = []

    def line(self, text: object = "", *, lead: str = "", style: str = "") -> None:
        for part in textwrap.wrap(str(text), _COLUMNS - len(lead)) or [""]:
            self.rows.append((lead + part, style))
            lead = " " * len(lead)


def draw() -> str:
    """The picture as SVG."""
    game, canvas = eventcore.load_game("global40"), _Canvas()
    session = eventcore.Session(game, seed=6, decider=eventcore.random_decider(6))
    session.play_turn()
    canvas.line("$ eventcore play global40 --seed 6 --turns 1 --auto")
    canvas.line(game.info.title, style="bold")
    print_scenes(canvas, scenes(game, session.view().log))
    print_in_force(canvas, session.view().in_force)
    height = _LINE_HEIGHT * (len(canvas.rows) + 1)
    svg = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 {height}" font-size="14" '
        'font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace">',
        f'<rect width="880" height="{height}" rx="8" fill="#1e1e1e"/>',
    ]
    for number, (text, style) in enumerate(canvas.rows, 1):
        colour = _COLOURS.get(style.rpartition(" ")[2], "#eeeeee")
        weight = "bold" if "bold" in style else "normal"
        svg.append(
            f'<text x="16" y="{_LINE_HEIGHT * number + 4}" fill="{colour}" font-weight="{weight}" '
            f'xml:space="preserve">{escape(text)}</text>'
        )
    return "\n".join([*svg, "</svg>\n"])


if __name__ == "__main__":
    FILE.write_text(draw())
