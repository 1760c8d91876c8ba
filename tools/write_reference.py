"""Write docs/reference/python.md from the docstrings of the public calls.

python -m tools.write_reference
"""

import inspect
import re
from operator import attrgetter
from pathlib import Path

from numpydoc.docscrape import NumpyDocString

import workbench

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "python.md"
MODULES = ("features", "curve", "epanaphora", "metrics", "parameters")


def public_functions():
    names = [
        f"{module}.{name}" for module in MODULES for name in getattr(workbench, module).__all__
    ]
    return names + [
        name for name in workbench.__all__ if inspect.isfunction(getattr(workbench, name))
    ]


def _prose(lines):
    return " ".join(lines).replace("``", "`").replace("<VS>", "`<VS>`")


def _entry(name):
    function = attrgetter(name)(workbench)
    doc, signature = NumpyDocString(inspect.getdoc(function)), inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    call = re.sub(r"^workbench\.(?=\w+\.)", "", f"workbench.{name}") + str(inspect.Signature(bare))
    parts = [f"### {name}", f"`{call}`", _prose(doc["Summary"] + doc["Extended Summary"])]
    described = [
        f"- `{each.name}`{f' ({each.type})' * bool(each.type)}: {_prose(each.desc)}"
        for each in doc["Parameters"]
    ]
    described += [f"- Returns {each.type}: {_prose(each.desc)}" for each in doc["Returns"]]
    full = {n.rpartition(".")[2]: n if "." in n else f"workbench.{n}" for n in public_functions()}
    lines = [line for line in doc["Examples"] if "from workbench import" not in line]
    example = re.sub(
        r"(?<![\w.])\w+(?=\()|(?<=@)\w+",
        lambda call: full.get(call[0], call[0]),
        "\n".join(["```pycon", *lines, "```"]),
    )
    return "\n\n".join(filter(None, [*parts, "\n".join(described), example]))


def reference():
    parts = [
        "# Python calls",
        "`python -m tools.write_reference` writes this page from the docstrings. The tests run\n"
        "their examples. Begin with `import workbench` and\n"
        "`from workbench import curve, epanaphora, features, metrics, parameters`.",
    ]
    for module in (*MODULES, ""):
        home = getattr(workbench, module) if module else workbench
        parts += [f"## {module or 'workbench'}", home.__doc__.partition("\n")[0]]
        parts += [_entry(name) for name in public_functions() if name.rpartition(".")[0] == module]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
