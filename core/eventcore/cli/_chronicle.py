"""Printing a game's records, lasting values and decisions."""

from collections.abc import Sequence

from eventcore import Decision, InForce, joined, say
from eventcore.chronicle import Scene
from eventcore.cli._language import translate
from eventcore.cli._output import Page, print_json
from eventcore.records import Record

_PHASE, _SCENE, _DETAIL = " " * 2, " " * 4, " " * 6
_HEADING_STYLES = {"event": "bold cyan", "ruling": "bold magenta", "news": "bold"}
_LINE_STYLES = {
    "effect": "green",
    **dict.fromkeys(("began", "changed"), "yellow"),
    **dict.fromkeys(("ended", "marked", "hidden"), "dim"),
    **dict.fromkeys(("overruled", "rules", "dropped"), "magenta"),
}


def print_scenes(page: Page, scenes: Sequence[Scene], order: str = ">") -> None:
    """Print scenes, with `order` before each effect."""
    marks = {"effect": f"{translate(order)} ", "began": "+ ", "changed": "+ "}
    for scene in scenes:
        if scene.kind == "turn":
            page.heading(scene.heading)
        elif scene.kind == "phase":
            page.line(scene.heading, lead=_PHASE, style="italic")
        elif scene.heading:
            page.line(_title(scene), lead=_SCENE, style=_HEADING_STYLES.get(scene.kind, "dim"))
        if scene.rule:
            page.lines(scene.rule, lead=_DETAIL, style="dim")
        indent = _SCENE if scene.kind == "other" else _DETAIL
        for line in scene.lines:
            write = page.lines if line.kind == "note" else page.line
            style = "dim" if line.records[0].of_chance else _LINE_STYLES.get(line.kind, "")
            write(line, lead=indent + marks.get(line.kind, ""), style=style)


def _title(scene: Scene) -> object:
    if not scene.causes:
        return scene.heading
    gap = "  " if scene.causes[-1].kind == "roll" else ":  "
    return "; ".join(map(translate, scene.causes)) + gap + translate(scene.heading)


def print_log(log: Sequence[Record]) -> None:
    """Print records for a program, each as JSON on one line."""
    for record in log:
        print_json(record.to_data(), indent=None)


def print_in_force(page: Page, entries: Sequence[InForce], heading: str = "") -> None:
    """List lasting values, if there are any."""
    if entries:
        page.line(heading or say("In force"), lead=_PHASE, style="italic")
    for entry in entries:
        page.line(entry.text, lead=f"{_SCENE}* ", style="yellow")


def describe(decision: Decision) -> str:
    """Return a pending decision on one line."""
    options, words = decision.options, {"id": decision.id, "player": decision.player}
    text = say("Decision {id} waits for {player}: {prompt}", **words, prompt=decision.prompt)
    if isinstance(options, range):
        detail = say("{low} to {high}", low=options[0], high=options[-1])
    else:
        detail = joined(options, " / ")
    return say("{what} ({detail})", what=text, detail=detail) if options else text
