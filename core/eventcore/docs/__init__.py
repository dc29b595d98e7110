"""Markdown pages about a game, written from its code so that they cannot go out of date.

With `eventcore` among the `markdown_extensions` of mkdocs.yml, a line such as
`<!-- catalogue: eia -->` in a page is replaced by what the function of that name returns.
"""

from eventcore.docs._catalogue import catalogue, options
from eventcore.docs._world import world

__all__ = ["catalogue", "options", "world"]
