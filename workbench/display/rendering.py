"""The templates, which escape everything that they are given."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from workbench.display import phrases
from workbench.text.citations import shortened


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("workbench.display"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        middle_cut=phrases.middle_cut,
        errors=phrases.errors,
        carriers=phrases.carriers,
        percent=phrases.percent,
        cut=shortened,
    )
    return environment


def render(template: str, **values: object) -> str:
    """One template, filled in."""
    return _environment().get_template(template).render(values)
