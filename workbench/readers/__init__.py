"""The one entrance to the readers: a file's contents, its name and options in, a ``Text`` out.

A reader in ``formats`` makes a ``Draft`` of lines, and ``assemble`` turns that into the ``Text``,
with the help of ``apparatus`` and ``structure``. Nothing outside imports those modules.

>>> read_contents(b"<p>The ferry is late.</p>", "note.html", ReadOptions(form="prose")).string
'The ferry is late.'
"""

from workbench.readers.dispatch import read_contents
from workbench.readers.formats.conllu import treebank_documents
from workbench.readers.options import Cut, Format, ReadOptions
from workbench.readers.structure.titles import cited_title

__all__ = ["Cut", "Format", "ReadOptions", "cited_title", "read_contents", "treebank_documents"]
