"""The templates, which escape everything that they are given."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from workbench.display import entries, phrases, strips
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
        wording=entries.wording,
        shade=entries.shade_of,
        why_prominent=entries.why_prominent,
        dispersion=strips.dispersion,
        strip_path=strips.strip_path,
    )
    environment.tests.update(keyword=entries.is_keyword, far=entries.is_far)
    return environment


def render(template: str, **values: object) -> str:
    """One template, filled in."""
    return _environment().get_template(template).render(values)
