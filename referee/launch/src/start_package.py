"""Starts a Python bot whose imports do not work if its file is run as a script.

The referee passes this text to `python -c` with a call of `start` at its end. The first argument is
the bot's file, and the rest are the bot's own.
"""

import sys

# `-c` searches the current folder first, where a `types.py` would hide the standard one.
sys.path[:] = [folder for folder in sys.path if folder]


def load_package(name: str, folder: str) -> str:
    """Imports `folder` without searching the one above it, where other bots may lie. Returns its name."""
    import importlib.machinery
    import importlib.util
    import os

    is_standard = name in getattr(sys, "stdlib_module_names", sys.modules)
    is_own_name = name == os.path.basename(folder)
    if is_standard or not name.isidentifier() or (not is_own_name and importlib.util.find_spec(name)):
        name = "_bot"
    init = os.path.join(folder, "__init__.py")
    spec = importlib.util.spec_from_file_location(name, init) if os.path.isfile(init) else None
    spec = spec or importlib.machinery.ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [folder]
    sys.modules[name] = importlib.util.module_from_spec(spec)
    if os.path.isfile(init) and spec.loader:
        spec.loader.exec_module(sys.modules[name])
    return name


def start(package: str, module: "list[str]", folders: "list[str]", function: str) -> None:
    """`module` is the file's path inside `package`, if it has one. `folders` are relative to the file."""
    import importlib
    import os
    import runpy

    del sys.argv[0]
    here = os.path.dirname(sys.argv[0])
    # The bot's own folder keeps its place for a script. All others come last, and so hide nothing.
    sys.path.insert(len(sys.path) if package else 0, here)
    sys.path.extend(os.path.normpath(os.path.join(here, folder)) for folder in folders)
    if package:
        top = os.path.normpath(os.path.join(here, *[os.pardir] * (len(module) - 1)))
        module = [load_package(package, top), *module]
    name = ".".join(part for part in module if part != "__init__")
    if function:
        sys.exit(getattr(importlib.import_module(name), function)())
    elif package:
        runpy.run_module(name, run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(sys.argv[0], run_name="__main__")
