"""Style Workbench: where the voice changes in a text, and which repetitions are deliberate.

>>> import workbench
>>> workbench.find_repetitions("sample").strongest(1)
[<...>]
"""

import lazy_loader

# Each name in __init__.pyi is imported on first use, so that `--help` is instant.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
