"""Attachments, which give a file's territories, units and relationships their properties."""

# no translation

from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element

import attrs

from eventcore_global40.geography import loose
from eventcore_global40.reference.triplea.variables import Variables
from eventcore_global40.reference.triplea.xml_files import attribute, whole


@attrs.frozen
class Option:
    """One property of `target`. Its `name` is in lower case."""

    target: str
    name: str
    value: str
    element: Element

    @property
    def is_true(self) -> bool:
        """Whether the value is "true"."""
        return self.value.lower() == "true"

    @property
    def number(self) -> int:
        """The value as a whole number."""
        return whole(self.value, self.element, f"value of {self.target!r:.60}")


class Attachments:
    """All attachments of a game file."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._variables = Variables(root)

    def options(self, kind: str, names: Collection[str]) -> Iterator[Option]:
        """Yield the options with these names of each "territory", "unit" or "relationship"."""
        for attachment in self._root.iterfind("attachmentlist/attachment"):
            if not loose(attachment.get("type") or attachment.get("name", "")).startswith(kind):
                continue
            for option in attachment.iterfind("option"):
                if (name := loose(option.get("name", ""))) in names:
                    given = attribute(attachment, "attachto"), option.get("value", "")
                    for target, value in self._variables.expand(attachment, *given):
                        if value:
                            yield Option(target, name, value, option)
