"""TripleA's `variableList`, with which one attachment stands for many."""

# no translation

import itertools
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from eventcore_global40.reference.triplea.xml_files import attribute, refusal

MAX_VALUES = 100_000

_REFERENCE = re.compile(r"@[^@]+@|\$[^$]+\$")
_LONGEST_TEXT = 200
"""No name or number is this long, so cutting there loses nothing that could be used."""


class Variables:
    """A file's named lists. `$X$` is the whole of one, and `@X@` its present item in a loop."""

    def __init__(self, root: Element) -> None:
        self._lists: dict[str, list[str]] = {}
        self._made = 0
        for variable in root.iterfind("variablelist/variable"):
            values: list[str] = []
            for element in variable.iterfind("element"):
                item = element.get("name", "")[:_LONGEST_TEXT]
                items = self._lists.get(item, [item])
                self._count(len(items), element)
                values += items
            self._lists[f"${attribute(variable, 'name')}$"] = values

    def expand(self, attachment: Element, *texts: str) -> Iterator[list[str]]:
        """Return `texts` with their variables filled in, once for each pass of the `foreach`.

        In that attribute, `:` walks lists side by side and `^` nests two loops.
        """
        foreach = attachment.get("foreach", "")
        loops = [self._loop(it, attachment) for it in foreach.split("^")] if foreach else []
        for passes in itertools.product(*loops):
            items = {name: item for each in passes for name, item in each.items()}
            self._count(max(len(items), 1), attachment)
            yield [self._filled(text, items) for text in texts]

    def _loop(self, expression: str, attachment: Element) -> list[dict[str, str]]:
        names = [name.strip() for name in expression.split(":")]
        for name in names:
            if name not in self._lists:
                raise refusal(attachment, f"foreach names the unknown variable {name!r:.60}")
        lists = [self._lists[name] for name in names]
        if len(set(map(len, lists))) > 1:
            raise refusal(attachment, "foreach pairs lists of different lengths")
        self._count(sum(map(len, lists)), attachment)
        keys = [f"@{name[1:-1]}@" for name in names]
        return [dict(zip(keys, row, strict=True)) for row in zip(*lists, strict=True)]

    def _filled(self, text: str, items: dict[str, str]) -> str:
        def value(reference: re.Match[str]) -> str:
            whole = self._lists.get(reference[0], [])
            # A longer list is neither one place nor one number, so it stays for the error.
            return whole[0] if len(whole) == 1 else items.get(reference[0], reference[0])

        return _REFERENCE.sub(value, text[:_LONGEST_TEXT])[:_LONGEST_TEXT]

    def _count(self, values: int, where: Element) -> None:
        self._made += values
        if self._made > MAX_VALUES:
            raise refusal(where, f"its variables make over {MAX_VALUES:,} values")
