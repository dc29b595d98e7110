"""JSON, JSON lines and YAML: parsing them within limits, and telling whose tables they hold."""

import json
import re
import warnings
from collections.abc import Iterator
from typing import Any

from eventcore import InputError
from eventcore_tables import limits
from eventcore_tables.files import Source
from eventcore_tables.formats import datasworn, foundry, roll20
from eventcore_tables.formats.fields import Fields
from eventcore_tables.model import Found, Unclear

_SPACE = re.compile(r"\s*")


def read(source: Source, text: str, pack: foundry.Pack) -> Iterator[Found | foundry.Part]:
    """Return the tables of a file, or the parts of one that is spread over several."""
    too_deep = f"{source.name} is over the limit of {limits.MAX_NESTING} levels of nesting."
    try:
        documents = (
            _yaml(source, text) if source.suffix in (".yml", ".yaml") else _json(source, text)
        )
    except RecursionError:
        raise limits.OverLimit(too_deep) from None
    _check_size(documents, source.name)
    items = [it for each in documents for it in (each if isinstance(each, list) else [each])]
    # Foundry's adventures hold their tables among other documents.
    items = [it for each in items for it in _tables_in(each) or [each]]
    for item in _latest(items):
        fields = Fields(item, source.name)
        try:
            if "datasworn_version" in item:
                yield from datasworn.read(fields)
            elif "results" in item:
                yield pack.read(fields, source.stem)
            elif foundry.is_result(fields):
                yield pack.keep(fields)
            elif "items" in item and "name" in item and "type" not in item:
                yield roll20.read_export(fields)
        except Unclear as problem:
            yield problem


def _tables_in(item: Any) -> list[Any]:
    tables = item.get("tables") if isinstance(item, dict) else None
    is_list = isinstance(tables, list) and "results" not in item
    return (
        [it for it in tables or () if isinstance(it, dict) and "results" in it] if is_list else []
    )


def _latest(items: list[Any]) -> list[dict[str, Any]]:
    """A `.db` pack only grows: a later line replaces or deletes an earlier one with its id."""
    by_id: dict[object, dict[str, Any]] = {}
    for index, item in enumerate(items):
        if isinstance(item, dict):
            is_stored = isinstance(item.get("_id"), str) and "datasworn_version" not in item
            by_id[(is_stored and item["_id"]) or index] = item
    return [it for it in by_id.values() if not it.get("$$deleted")]


def _json(source: Source, text: str) -> list[Any]:
    """Return the values of a file, which has one, or one on each line."""
    limits.check(text.count("{") + text.count("["), limits.MAX_CELLS, "objects", source.name)
    decoder = json.JSONDecoder(strict=False)  # Real exports have raw tabs in their strings.
    documents, end = [], 0
    try:
        while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
            document, end = decoder.raw_decode(text, start)
            documents.append(document)
            limits.check(len(documents), limits.MAX_ROWS, "documents", source.name)
    except ValueError as error:
        raise InputError(f"{source.name} is not JSON: {error}.") from error
    return documents


def _yaml(source: Source, text: str) -> list[Any]:
    from ruamel.yaml import YAML
    from ruamel.yaml.composer import MaxDepthExceededError
    from ruamel.yaml.error import YAMLError

    limits.check(len(source.data), limits.MAX_MARKUP_BYTES, "bytes of YAML", source.name)
    # The parser in C refuses the anchors with dots that Datasworn uses.
    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth = limits.MAX_NESTING + 2
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Datasworn uses one anchor's name many times.
            nodes = list(yaml.compose_all(text))
            # Merge keys copy what an alias stands for, so its size is checked before they do.
            _check_size(nodes, source.name)
            return [yaml.constructor.construct_document(it) for it in nodes]
    except MaxDepthExceededError:
        raise RecursionError from None
    except (YAMLError, ValueError, TypeError, KeyError, AssertionError, AttributeError) as error:
        raise InputError(f"{source.name} is not YAML: {' '.join(str(error).split())}") from error


def _check_size(documents: list[Any], place: str) -> None:
    """Refuse data or YAML nodes that are too deep or too many, with each alias spelled out."""
    level, count = documents, 0
    for _ in range(limits.MAX_NESTING):
        inner: list[Any] = []
        for item in level:
            item = getattr(item, "value", item)  # noqa: PLW2901
            if isinstance(item, dict):
                inner += item.values()
            elif isinstance(item, list):
                inner += (part for it in item for part in (it if type(it) is tuple else [it]))
            limits.check(count + len(inner), 2 * limits.MAX_CELLS, "values", place)
        level, count = inner, count + len(inner)
    if level:
        raise limits.OverLimit(
            f"{place} is over the limit of {limits.MAX_NESTING} levels of nesting."
        )
