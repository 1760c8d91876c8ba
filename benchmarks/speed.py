"""The figures of docs/accuracy/speed.md, with the peers beside us. Name some parts, or get all.

python -m benchmarks.speed [command peers million sentences corpus]
"""

import random
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from html import escape
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from nltk.tokenize import TextTilingTokenizer
from ruptures import Window
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from workbench import Text, features, find_repetitions, find_voices, paste, read
from workbench.arrays import window_sums
from workbench.curve import change, peaks
from workbench.datasets.texts import texts_of
from workbench.epanaphora import detect
from workbench.repetition.figures import UNIT_FIGURES
from workbench.repetition.search import Search
from workbench.text.tokens import Tokens
from workbench.text.words import words_in


def seconds(work, runs=3):
    """The best of some runs. Each is given its number, with which to defeat any cache."""
    times = []
    for run in range(runs):
        began = time.perf_counter()
        work(run)
        times.append(time.perf_counter() - began)
    return min(times)


def workbench(*arguments):
    line = [sys.executable, "-m", "workbench", *map(str, arguments)]
    return subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def command():
    with TemporaryDirectory() as out:
        for line in (["report", "--out", out], ["voices"], ["voices", "--method", "curve"]):
            took = seconds(lambda _, line=line: workbench(*line, "waste-land").wait())
            print(f"workbench {' '.join(line[:1] + line[2:] * ('curve' in line))}: {took:.2f} s")
    text = read("waste-land")
    took = seconds(lambda run: find_voices(text, method="curve", window=40 + run), 10)
    print(f"a new window: {1000 * took:.0f} ms")


def peers():
    text = read("waste-land")
    table = features.per_token(text).loc[:, lambda table: table.nunique() > 1]
    matrix = ((table - table.mean()) / table.std()).fillna(0).to_numpy()

    def ours(_):
        windows = (window_sums(column, 50) for column in matrix.T)
        peaks(change(windows, 50), 25)

    window = seconds(lambda _: Window(width=100, jump=1).fit(matrix).predict(n_bkps=50))
    print(f"curve and peaks: {window / seconds(ours, 10):.0f} times as fast as ruptures' Window")
    curve = seconds(lambda run: find_voices(paste(text.string + " ." * run), method="curve"), 5)
    tiler = TextTilingTokenizer(stopwords=ENGLISH_STOP_WORDS)
    tiling = seconds(lambda _: tiler.tokenize("\n\n".join(text.string[a:b] for a, b in text.lines)))
    print(f"string to switches: {1000 * curve:.0f} ms, {tiling / curve:.0f} times TextTiling")


def _long_text(form, tokens):
    names = ["english-verse", "among-the-millet"] * 5 if form == "verse" else "literature"
    string = "\n\n".join(text.string for text in texts_of(names) if text.form == form)
    return string[: Tokens(Text(string, form)).ends[tokens - 1]]


def _timed_alone(string, form, method):
    took = seconds(lambda _: find_voices(Text(string, form), method=method).to_dict(), 1)
    return took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def million():
    for form in ("prose", "verse"):
        for tokens in (100_000, 1_000_000):
            string = _long_text(form, tokens)
            for method in ("curve", "recurring"):
                with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
                    took, peak = fresh.submit(_timed_alone, string, form, method).result()
                print(f"{tokens:,} tokens of {form}, {method}: {took:.1f} s, {peak:.2f} GB")


def _unit_figures(book):
    search = Search(book)
    return [search.candidates(figure, "sentence", thesis_only=True) for figure in UNIT_FIGURES]


def sentences():
    books = list(texts_of("literature"))
    words = sum(len(words_in(book.string)) for book in books)
    searches = {"epanaphora": detect, "all figures": _unit_figures}
    for name, search in searches.items():
        took = seconds(lambda _, search=search: [search(replace(book)) for book in books])
        print(f"splitting and detection, {name}: {words / took:,.0f} words a second")
    rng, novel = random.Random(0), read("wacousta").string
    vocabulary = sorted(set(words_in(novel)))
    for name, pool in {"varied": vocabulary, "four-word": vocabulary[-4:]}.items():
        alike = " ".join(f"We shall {' '.join(rng.choices(pool, k=4))}." for _ in range(20_000))
        times = [
            seconds(lambda _, s=string: find_repetitions(Text(s, "prose")), 1)
            for string in (alike, novel[: len(alike)] + f" {name}")
        ]
        print(f"20,000 like sentences, {name} endings: {times[0] / times[1]:.1f} times a novel")


def _corpus_run(source, jobs):
    with TemporaryDirectory() as out:
        began, peak = time.perf_counter(), 0
        run = workbench("corpus", source, "--out", out, "--jobs", jobs)
        while run.poll() is None:
            with suppress(psutil.Error):
                family = [main := psutil.Process(run.pid), *main.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.2)
        return time.perf_counter() - began, peak / 1e9


def corpus():
    blogs = list(texts_of("blogs"))
    posts = [t.string[s.start : s.end] for t in blogs for s in t.sections if s.end - s.start > 500]
    with TemporaryDirectory() as folder:
        for count, jobs in ((100, 2), (1_000, 2), (1_000, 1)):
            drawn = [posts[number * 7 % len(posts)] for number in range(count)]
            records = (
                f"<DOC>\n<DOCNO>{number}</DOCNO>\n<DOCHDR>\n</DOCHDR>\n<html><p>"
                + escape(post).replace("\n\n", "<p>")
                + f"<p>Post {number}.</html>\n</DOC>\n"
                for number, post in enumerate(drawn)
            )
            (source := Path(folder, "posts.trec")).write_text("".join(records), "utf-8")
            (took, peak), words = _corpus_run(source, jobs), sum(len(p.split()) for p in drawn)
            print(f"{count:,} posts, {words:,} words, {jobs} jobs: {took:.1f} s, {peak:.2f} GB")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["command", "peers", "million", "sentences", "corpus"]:
        globals()[part]()
