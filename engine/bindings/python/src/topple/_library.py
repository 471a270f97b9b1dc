"""The engine, as cffi sees it. Each call releases the GIL."""

import sys
from pathlib import Path
from typing import Any

from . import _ffi

ffi: Any = _ffi.ffi
lib: Any = ffi.dlopen(str(Path(__file__).with_name("topple.dll" if sys.platform == "win32" else "libtopple.so")))
