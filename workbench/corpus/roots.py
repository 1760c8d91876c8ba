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


def _earlier_root(root: str, walk: Walk, ledger: Ledger) -> str | None:
    """The root of an earlier run that was moved, renamed or copied to make this one, if any."""
    query = "SELECT root FROM roots WHERE root NOT IN (SELECT root FROM given)"
    gone, same_name = set(), set()
    for (old,) in ledger.database.execute(query):
        if Path(old).is_absolute() and not os.path.exists(old):
            gone.add(old)
        elif Path(old).name == Path(root).name:
            same_name.add(old)
    if not gone and not same_name:
        return None
    ledger.database.execute("CREATE TEMPORARY TABLE held (digest TEXT PRIMARY KEY)")
    digests = (d.digest for d in walk(root, Path(root).name) if d.data)
    ledger.database.executemany("INSERT OR IGNORE INTO held VALUES (?)", zip(digests))
    size = ledger.query_value("SELECT count(*) FROM held")
    overlaps = ledger.database.execute(
        "SELECT root, count(DISTINCT held.digest) AS shared, count(DISTINCT done.digest) "
        "FROM done LEFT JOIN held USING (digest) "
        "GROUP BY root HAVING shared ORDER BY shared DESC"
    ).fetchall()
    ledger.database.execute("DROP TABLE held")
    for old, shared, old_size in overlaps:
        # While the old one stands it may be another edition, so a copy must lack nothing of it.
        is_copy = old in same_name and shared == old_size
        is_moved = old in gone and 2 * shared >= min(size, old_size)
        if is_copy or is_moved:
            return str(old)
    return None


def _unused_name(root: str, earlier: str | None, is_shared: bool, ledger: Ledger) -> str:
    """A name for a root: the shortest end of its path that no other root's documents have."""
    parts = Path(root).parts[1:] or (root,)
    ends = ["/".join(parts[-size:]) for size in range(1 + is_shared, len(parts) + 1)]
    for name in chain(ends, (f"{n}/{parts[-1]}" for n in count(2))):
        is_taken = ledger.query_value(
            "SELECT 1 FROM roots WHERE root IS NOT ?2 AND name = ?1 UNION ALL SELECT 1 FROM done "
            # "0" is the character after "/".
            "WHERE root IS NOT ?2 AND document > ?1 || '/' AND document < ?1 || '0' LIMIT 1",
            name,
            earlier,
        )
        if not is_taken:
            break
    return name


def beside_moved_folder(path: str, was: str | None, folder: Path) -> str:
    """Where a path is now, if it has moved together with a folder that ``was`` elsewhere."""
    here = storable(str(folder.resolve()))
    # No relative path leads from one drive of Windows to another.
    with suppress(ValueError):
        return os.path.normpath(Path(here, os.path.relpath(path, was or here)))
    return path


def _follow_moved_folder(walk: Walk, ledger: Ledger) -> None:
    """If the tables have moved, look for their texts at the same relative path as before."""
    was, here = ledger.fact("place"), storable(str(ledger.folder.resolve()))
    known = dict(ledger.database.execute("SELECT root, name FROM roots"))
    for old, name in known.items() if was not in (None, here) else []:
        new = beside_moved_folder(old, was, ledger.folder)
        is_candidate = not os.path.exists(old) and new not in known
        if is_candidate and _earlier_root(new, walk, ledger) == old:
            ledger.move_root(old, new, name)
    ledger.store_fact("place", here)


def named_roots(roots: Sequence[str], walk: Walk, ledger: Ledger) -> dict[str, str]:
    """Each root, with the name that its documents begin with."""
    _follow_moved_folder(walk, ledger)
    ledger.database.executemany("INSERT OR IGNORE INTO given VALUES (?)", zip(map(storable, roots)))
    endings = Counter(Path(root).name for root in roots)
    names = {}
    for root in roots:
        key, ending = storable(root), Path(root).name
        name = ledger.query_value("SELECT name FROM roots WHERE root = ?", key)
        if name is None:
            old = _earlier_root(root, walk, ledger)
            if old and Path(old).name == ending:
                name = ledger.query_value("SELECT name FROM roots WHERE root = ?", old)
            name = name or _unused_name(key, old, endings[ending] > 1, ledger)
            if old:
                ledger.move_root(old, key, name)
            else:
                ledger.database.execute("INSERT INTO roots VALUES (?, ?)", (key, name))
                if name != storable(ending):
                    ledger.notices.append(
                        f"More than one source is called {storable(ending)!r}, so {key} is "
                        f"{name!r} in the tables."
                    )
        names[root] = name
    return names
