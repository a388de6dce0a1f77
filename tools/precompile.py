"""Swap the modules that the page imports for their bytecode, which spares each reader's browser compiling them.

precompile.mjs runs this on Pyodide.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

HEADER = MAGIC_NUMBER + bytes(12)  # no flags, and no source to compare with


def precompiled(archive: bytes) -> bytes:
    """A wheel or the standard library, with bytecode for what is imported, and without tests and type stubs."""
    for used in ("page.requests", "book", "core.predict", "core.show"):
        import_module(f"id3lit.{used}")
    result = BytesIO()
    with ZipFile(BytesIO(bytes(archive))) as source, ZipFile(result, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if name.endswith(".py") and module in sys.modules:
                code = compile(source.read(name), name, "exec", dont_inherit=True)
                target.writestr(name + "c", HEADER + marshal.dumps(code))
            elif "/tests/" not in name and not name.endswith(".pyi"):
                target.writestr(name, source.read(name))
    return result.getvalue()
