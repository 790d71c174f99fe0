#!/usr/bin/env python3
"""Fails if Rust source files of one crate import each other in a circle.

A name counts as imported from the file that defines it, whichever `pub use` it came through.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Names = tuple[str, ...]

NOT_CODE = re.compile(r'//[^\n]*|r(#+)".*?"\1|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])\'', re.DOTALL)
UNIT_TESTS = re.compile(r"^#\[cfg\(test\)\]\nmod \w+ \{.*?^\}", re.DOTALL | re.MULTILINE)
USE = re.compile(r"(pub(?:\([^)]*\))? )?\buse ([^;]+);")
PATH = re.compile(r"(?<![\w:$])\w+(?:::\w+)+")


def used_paths(tree: str) -> Iterator[tuple[Names, str]]:
    """Each path in the text of a `use`, with the name that it goes by."""
    open_groups: list[Names] = [()]
    for text, end in re.findall(r"([^{},]*)([{},]|$)", tree):
        path, _, alias = text.partition(" as ")
        names = open_groups[-1] + tuple(re.findall(r"\w+|\*", path))
        if end == "{":
            open_groups.append(names)
        elif path.strip():
            yield names, alias.strip() or names[-1]
        if end == "}":
            open_groups.pop()


class Crate:
    """The files under `root`, by module path. `sys` stands for the module of the system named."""

    def __init__(self, root: Path, system: str) -> None:
        self.files: dict[Names, Path] = {}
        self.exports: dict[Names, Names] = {}
        self.imports: dict[Names, list[Names]] = {}
        for file in sorted(root.rglob("*.rs")):
            parts = file.relative_to(root).with_suffix("").parts
            if "tests" not in parts and "starters" not in parts:
                names = (part for part in parts if part not in ("mod", "lib", "main"))
                self.files[tuple("sys" if name == system else name for name in names)] = file
        for module, file in self.files.items():
            code = NOT_CODE.sub("", UNIT_TESTS.sub("", file.read_text(encoding="utf-8")))
            paths = [tuple(path.split("::")) for path in PATH.findall(USE.sub("", code))]
            for is_public, tree in USE.findall(code):
                for path, name in used_paths(tree):
                    self.exports[(*module, name)] = self.absolute(module, path)
                    if not is_public or re.search(rf"\b{re.escape(name)}\b", USE.sub("", code)):
                        paths.append(path)
            self.imports[module] = [self.absolute(module, path) for path in paths]

    def absolute(self, module: Names, path: Names) -> Names:
        while path and path[0] in ("crate", "super", "self"):
            module, path = {"crate": (), "super": module[:-1], "self": module}[path[0]], path[1:]
        return module + tuple(name for name in path if name != "self")

    def definer(self, path: Names) -> Names:
        """The module whose file defines `path`."""
        depth = max(depth for depth in range(len(path) + 1) if path[:depth] in self.files)
        source = self.exports.get(path[: depth + 1], path)
        if source[: depth + 1] == path[: depth + 1]:
            return path[:depth]
        return self.definer(source + path[depth + 1 :])

    def circles(self) -> Iterator[tuple[Path, ...]]:
        graph = {module: {self.definer(path) for path in paths} - {module} for module, paths in self.imports.items()}
        while True:
            try:
                return TopologicalSorter(graph).prepare()
            except CycleError as error:
                circle = error.args[1][::-1]
                yield tuple(self.files[module] for module in circle)
                graph[circle[-2]].remove(circle[-1])


def main() -> None:
    top = Path(__file__).resolve().parent.parent
    roots = [*top.glob("referee/*/src"), top / "referee/cli", top / "sample-bots/src"]
    circles = {circle for root in roots for system in ("unix", "windows") for circle in Crate(root, system).circles()}
    for circle in sorted(circles):
        print("a circle of imports:", " -> ".join(str(file.relative_to(top)) for file in circle))
    sys.exit(bool(circles))


if __name__ == "__main__":
    main()
