"""Finding texts in source files. Nothing is run."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from typing import Literal, NamedTuple

ENGLISH = "# no translation"
"""On a line of code, it leaves out what starts there. At the start of a line, the whole file."""

_TEMPLATES = {"say": 1, "say_n": 2}
_NEVER_SHOWN = (ast.Assert, ast.MatchValue, ast.arg)
_LITERALS = (ast.Constant, ast.List, ast.Set, ast.Tuple)
_FOR_PROGRAMS = {"compile", "decode", "encode", "getattr", "read_text", "startswith", "TypeVar"}
WORD = re.compile(r"\b[^\W\d_]{2,}\b|[^\W\x00-\x7f]")
_SAY_IN_JINJA = re.compile(rb"\{[{%].*?\bsay(_n)?\(", re.DOTALL)
_IS_CODE = re.compile(r"\S*([_/\\]|\.[a-z])\S*")


class Found(NamedTuple):
    """A text in a file. A "built" one is put together without `say`, and `text` is its code."""

    kind: Literal["template", "constant", "built"]
    text: str
    line: int
    where: str = ""
    plural: str | None = None


def in_python(path: Path, *, all_constants: bool) -> Iterator[Found]:
    """Yield the templates of `say` and `say_n`, and the constants in those calls.

    With `all_constants`, also yield every other text that may reach players. That leaves out
    docstrings, comparisons, keys, and errors other than `InputError`.
    """
    source = decode_source(path.read_bytes())
    lines = source.split("\n")

    def walk(node: ast.AST, where: str, is_shown: bool) -> Iterator[Found]:
        line, inside = getattr(node, "lineno", 0), [*ast.iter_child_nodes(node)]
        if isinstance(node, _NEVER_SHOWN) or (line and ENGLISH in lines[line - 1]):
            return
        match node:
            case ast.Expr(ast.Constant()) | ast.Assign([ast.Name("__all__" | "saved_as")]):
                return
            case ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef():
                where = f"{where}.{node.name}".lstrip(".")
                inside = [it for it in inside if isinstance(it, ast.stmt | ast.arguments)]
            case ast.Constant(str(text)) if is_shown and WORD.search(text):
                if not _IS_CODE.fullmatch(text):
                    yield Found("constant", text, line, where)
            case ast.Call(args=arguments) if count := _TEMPLATES.get(_name(node.func)):
                yield from _templates(arguments[:count], line, where)
                inside, is_shown = [*arguments[count:], *node.keywords], True
                inside += [it for it in arguments[:count] if not _constants(it)]
            case ast.Call() if _name(node.func) in _FOR_PROGRAMS:
                inside = [node.func]
            case ast.Compare():
                inside = [it for it in inside if not isinstance(it, _LITERALS)]
            case ast.Call() if _name(node.func) == "find_name":
                inside, is_shown = [*node.args[2:3]], True
            case ast.Subscript(value, key) if (
                isinstance(key, ast.Constant) or _name(value) == "Literal"
            ):
                inside = [key if _name(value) == "Literal" else value]
            case ast.keyword("id" | "metadata"):
                return
            case ast.Raise(ast.Call(error)) if _name(error) != "InputError":
                is_shown = False
            case ast.expr() if (parts := _joins(node)) is not None:
                if is_shown and any(" " in it for it in parts):
                    yield Found("built", ast.unparse(node), line, where)
                is_shown = False
        for child in inside:
            yield from walk(child, where, is_shown)

    if not any(it.startswith(ENGLISH) for it in lines) and (all_constants or "say" in source):
        with suppress(SyntaxError):  # A file that cannot be imported says nothing.
            yield from walk(ast.parse(source), "", all_constants)


def in_jinja(path: Path) -> Iterator[Found]:
    """Yield the templates of `say` and `say_n` in a Jinja file, and the constants in the calls."""
    if not _SAY_IN_JINJA.search(path.read_bytes()):
        return
    from jinja2 import Environment, nodes

    reader = Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
    for call in reader.parse(path.read_text("utf-8"), path.name).find_all(nodes.Call):
        if count := _TEMPLATES.get(getattr(call.node, "name", "")):
            texts = [getattr(it, "value", None) for it in call.args[:count]]
            yield from _templates([*map(ast.Constant, texts)], call.lineno, "")
            for it in (it.value for it in call.kwargs):
                if isinstance(it, nodes.Const) and WORD.search(str(it.value)):
                    yield Found("constant", str(it.value), call.lineno)


def _templates(arguments: list[ast.expr], line: int, where: str) -> Iterator[Found]:
    for one, *several in zip(*map(_constants, arguments), strict=False):
        yield Found("template", one, line, where, *several)


def _constants(node: ast.expr) -> list[str]:
    """Return the texts that an expression chooses from, as in `"a" if x else "b"`."""
    if isinstance(node, ast.IfExp):
        return _constants(node.body) + _constants(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def _joins(node: ast.expr) -> list[str] | None:
    """If an expression builds a text, return its constant parts."""
    match node:
        case ast.JoinedStr(parts):
            return [text for it in parts for text in _constants(it)]
        case ast.BinOp(left, ast.Add() | ast.Mod(), right):
            return [text for it in (left, right) for text in _joins(it) or _constants(it)] or None
        case ast.Call(ast.Attribute(pattern, "format" | "format_map" | "join")):
            return _constants(pattern) or None
    return None


def _name(node: ast.expr) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")
