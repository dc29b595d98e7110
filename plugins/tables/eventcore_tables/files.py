"""Collecting the bytes of the given files, folders and npm packages."""

import gzip
import io
import json
import os
import re
import tarfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import attrs

from eventcore import InputError
from eventcore_tables import limits

SUFFIXES = frozenset(
    ".csv .tsv .tab .txt .md .markdown .html .htm .xlsx .xlsm .xls .ods "  # noqa: SIM905
    ".json .jsonl .db .yml .yaml .tgz .ipt".split()
)
_NOT_TABLES = {"readme", "license", "licence", "changelog", "package", "package-lock"}
LEVEL_DB = re.compile(r"CURRENT|MANIFEST-\d{6}|\d{6}\.(?:ldb|log|sst)")
"""The names of the files in a LevelDB folder."""


@attrs.frozen
class Source:
    """One file. `named` is false if it only lay in a folder that the user named.

    A LevelDB pack is one too, without data, so that it can be refused by name.
    """

    name: str
    data: bytes = attrs.field(repr=False)
    named: bool = True
    is_level_db: bool = False
    saved_stem: str = ""

    @property
    def stem(self) -> str:
        """The file's name without its folder and suffix, or the one that it had in a save."""
        return self.saved_stem or PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        """The suffix, in lower case."""
        return PurePosixPath(self.name).suffix.lower()

    def text(self, encoding: str) -> str:
        """Return the content as text. Without an `encoding` it must be Unicode."""
        try:
            text = self.data.decode(encoding or json.detect_encoding(self.data))
        except LookupError:
            raise InputError(f"The option encoding names no encoding: {encoding!r}.") from None
        except ValueError as error:
            raise InputError(
                f"{self.name} is not {encoding or 'UTF-8'} text ({error}). Save it as UTF-8, or "
                "name its encoding, as in --option encoding=cp1252."
            ) from None
        if "\0" in text:
            raise InputError(f"{self.name} is not text: it holds a NUL character.")
        return text.replace("\r\n", "\n").replace("\r", "\n")


def collect(paths: Sequence[Path]) -> list[Source]:
    """Return the files in the order of their names, each once."""
    sources: dict[Source, None] = {}
    size = 0
    for path in paths:
        try:
            for source in _in_folder(path) if path.is_dir() else _in_file(path):
                sources[source] = None
                size += len(source.data)
                limits.check(len(sources), limits.MAX_FILES, "files", str(path))
                limits.check(size, limits.MAX_TOTAL_BYTES, "bytes in all", str(path))
        except OSError as error:
            raise InputError(f"Cannot read {error.filename or path}: {error.strerror}.") from error
    if not sources:
        raise InputError(f"There is no table file in {paths[0]}.")
    return sorted(sources, key=lambda it: (it.name, it.data))


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(limits.MAX_FILE_BYTES + 1)
    limits.check(len(data), limits.MAX_FILE_BYTES, "bytes", path.name)
    return data


def _is_wanted(name: PurePosixPath | Path) -> bool:
    """Whether a file in a folder may hold tables. Editors' lock files start with "~$" or "."."""
    return (
        name.suffix.lower() in SUFFIXES - {".tgz"}
        and name.stem.lower() not in _NOT_TABLES
        and not name.name.startswith((".", "~$"))
    )


def _in_folder(folder: Path) -> Iterator[Source]:
    """Symbolic links are not followed: they could lead out of the folder."""
    for root, folders, names in os.walk(folder):
        folders[:] = [it for it in folders if not it.startswith((".", "__MACOSX"))]
        if len([it for it in names if LEVEL_DB.fullmatch(it)]) > 1:
            name = Path(root).relative_to(folder).as_posix() if Path(root) != folder else root
            yield Source(name, b"", named=False, is_level_db=True)
            continue
        for path in (Path(root, name) for name in names):
            if _is_wanted(path) and path.is_file() and not path.is_symlink():
                yield Source(path.relative_to(folder).as_posix(), _read(path), named=False)


def _in_file(path: Path) -> Iterator[Source]:
    if LEVEL_DB.fullmatch(path.name):
        yield Source(path.name, b"", is_level_db=True)
        return
    if path.suffix.lower() != ".tgz":
        yield Source(path.name, _read(path))
        return
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(_read(path))).read(
            limits.MAX_UNPACKED_BYTES + 1
        )
        limits.check(len(unpacked), limits.MAX_UNPACKED_BYTES, "bytes unpacked", path.name)
        with tarfile.open(fileobj=io.BytesIO(unpacked), mode="r:") as archive:
            for member in archive:
                wanted = member.isfile() and _is_wanted(PurePosixPath(member.name))
                if wanted and (file := archive.extractfile(member)):
                    limits.check(member.size, limits.MAX_FILE_BYTES, "bytes", member.name)
                    yield Source(member.name, file.read(), named=False)
    except (gzip.BadGzipFile, tarfile.TarError, EOFError, ValueError, zlib.error) as error:
        raise InputError(f"{path.name} is not an npm package: {error}.") from error
