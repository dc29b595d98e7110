"""No module imports itself by way of others, apart from annotations and imports on first use."""

import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import grimp


def test_there_is_no_import_circle():
    settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
    packages = settings["tool"]["importlinter"]["root_packages"]
    graph = grimp.build_graph(*packages, exclude_type_checking_imports=True, cache_dir=None)
    for on_first_use in settings["tool"]["importlinter"]["contracts"][0]["ignored_imports"]:
        for it in graph.find_matching_direct_imports(on_first_use):
            graph.remove_import(**it)
    imports = {it: graph.find_modules_directly_imported_by(it) for it in graph.modules}
    assert len(imports) > 100
    TopologicalSorter(imports).prepare()  # Raises CycleError, which lists a circle.
