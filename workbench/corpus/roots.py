"""What to call each folder or file that a run is given, and whether the tables know it already."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from workbench.corpus.ledger import Ledger
from workbench.corpus.walking import Walk
from workbench.datasets.documents import storable


def _earlier_place(root: str, walk: Walk, ledger: Ledger) -> str | None:
    """The root of an earlier run that this one is, moved, renamed or copied."""
    query = "SELECT root FROM roots WHERE root NOT IN (SELECT root FROM given)"
    gone, alike = set(), set()
    for (old,) in ledger.database.execute(query):
        if Path(old).is_absolute() and not os.path.exists(old):
            gone.add(old)
        elif Path(old).name == Path(root).name:
            alike.add(old)
    if not gone and not alike:
        return None
    ledger.database.execute("CREATE TEMPORARY TABLE held (digest TEXT PRIMARY KEY)")
    digests = (d.digest for d in walk(root, Path(root).name) if d.data)
    ledger.database.executemany("INSERT OR IGNORE INTO held VALUES (?)", zip(digests))
    size = ledger.one("SELECT count(*) FROM held")
    overlaps = ledger.database.execute(
        "SELECT root, count(DISTINCT held.digest) AS shared, count(DISTINCT done.digest) "
        "FROM done LEFT JOIN held USING (digest) "
        "GROUP BY root HAVING shared ORDER BY shared DESC"
    ).fetchall()
    ledger.database.execute("DROP TABLE held")
    for old, shared, old_size in overlaps:
        # While the old one stands it may be another edition, so a copy must lack nothing of it.
        if (
            shared == old_size
            if old in alike
            else old in gone and 2 * shared >= min(size, old_size)
        ):
            return str(old)
    return None


def _free_name(root: str, earlier: str | None, is_shared: bool, ledger: Ledger) -> str:
    """The shortest end of its path that no other root's documents begin with."""
    parts = Path(root).parts[1:] or (root,)
    ends = ["/".join(parts[-size:]) for size in range(1 + is_shared, len(parts) + 1)]
    for name in chain(ends, (f"{n}/{parts[-1]}" for n in count(2))):
        is_taken = ledger.one(
            "SELECT 1 FROM roots WHERE root IS NOT ?2 AND name = ?1 UNION ALL SELECT 1 FROM done "
            # "0" is the character after "/".
            "WHERE root IS NOT ?2 AND document > ?1 || '/' AND document < ?1 || '0' LIMIT 1",
            name,
            earlier,
        )
        if not is_taken:
            break
    return name


def _moved_with_the_tables(walk: Walk, ledger: Ledger) -> None:
    """Find the texts that have left their place, and lie beside the tables as they did before."""
    was, here = ledger.fact("place"), storable(str(ledger.folder.resolve()))
    known = dict(ledger.database.execute("SELECT root, name FROM roots"))
    for old, name in known.items() if was not in (None, here) else []:
        # No relative path leads from one drive of Windows to another.
        with suppress(ValueError):
            new = os.path.normpath(Path(here, os.path.relpath(old, was)))
            is_candidate = not os.path.exists(old) and new not in known
            if is_candidate and _earlier_place(new, walk, ledger) == old:
                ledger.move(old, new, name)
    ledger.note("place", here)


def named_roots(roots: Sequence[str], walk: Walk, ledger: Ledger) -> dict[str, str]:
    """Each root, with the name that its documents begin with."""
    _moved_with_the_tables(walk, ledger)
    ledger.database.executemany("INSERT OR IGNORE INTO given VALUES (?)", zip(map(storable, roots)))
    endings = Counter(Path(root).name for root in roots)
    names = {}
    for root in roots:
        key, ending = storable(root), Path(root).name
        name = ledger.one("SELECT name FROM roots WHERE root = ?", key)
        if name is None:
            old = _earlier_place(root, walk, ledger)
            if old and Path(old).name == ending:
                name = ledger.one("SELECT name FROM roots WHERE root = ?", old)
            name = name or _free_name(key, old, endings[ending] > 1, ledger)
            if old:
                ledger.move(old, key, name)
            else:
                ledger.database.execute("INSERT INTO roots VALUES (?, ?)", (key, name))
                if name != storable(ending):
                    ledger.notices.append(
                        f"More than one source is called {storable(ending)!r}, so {key} is "
                        f"{name!r} in the tables."
                    )
        names[root] = name
    return names
