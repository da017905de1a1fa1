"""How much of a PDF's layout survives, beside pdfplumber and markitdown.

    python benchmarks/pdfs.py [--seed N] [--peers FOLDER]

Chromium prints seeded HTML documents whose paragraphs and rows are known, without tags. The words
are Unicode's names of countries and languages, so that every script has real spelling. The peers
are installed into --peers on first use, which needs uv.

A paragraph counts when its letters and digits come back unbroken, after the paragraph before it.
A row counts when one line holds its letters and digits, in order, and nothing else. pdfplumber's
rows may come from either its text or its tables.
"""

import json
import os
import random
import subprocess
import tempfile
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

import click
from babel import Locale
from playwright.sync_api import sync_playwright

from browser_lookup.browser.finder import require_browser
from browser_lookup.document.writer import write
from browser_lookup.read.formats.pdf.reading import read_pdf
from browser_lookup.settings import Settings

SCRIPTS = {
    "Latin": ("en", "de", "vi"),
    "Cyrillic and Greek": ("ru", "el"),
    "Chinese, Japanese, Korean": ("zh", "ja", "ko"),
    "Arabic and Hebrew": ("ar", "he"),
    "Devanagari and Thai": ("hi", "th"),
}
TABLES = {
    "ruled": "td, th {border: 1px solid}",
    "level rules": "tr {border-bottom: 1px solid #888}",
    "unruled": "",
}
FIT_TABLES = """for (const table of document.querySelectorAll("table")) {
  const room = document.querySelector("h2").getClientRects()[0].width;
  for (let size = 95; size > 50 && table.getClientRects()[0].width > room + 1; size -= 5)
    table.style.fontSize = `${size}%`;
}"""
PEERS = """
import json, sys, pdfplumber
from markitdown import MarkItDown
for path in sys.argv[1:]:
    with pdfplumber.open(path) as pdf:
        text = [page.extract_text() for page in pdf.pages]
        rows = [row for page in pdf.pages for table in page.extract_tables() for row in table]
    text += [" ".join(" ".join(filter(None, row)).split()) for row in rows]
    marked = MarkItDown().convert(path).markdown
    print(json.dumps({"pdfplumber": "\\n".join(text), "markitdown": marked}))
"""


@dataclass
class Sample:
    name: str
    groups: tuple[str, ...]
    html: str = ""
    paragraphs: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)


class Author:
    def __init__(self, language, chance):
        locale = Locale(language)
        names = " ".join([*locale.territories.values(), *locale.languages.values()])
        self.words = sorted(
            {word.lower() for word in names.split() if squeeze(word) == word.lower()}
        )
        self.space = "" if language in ("zh", "ja") else " "
        self.stop = {"zh": "。", "ja": "。", "hi": "।", "th": ""}.get(language, ".")
        self.chance = chance

    def phrase(self, fewest, most):
        words = self.chance.choices(self.words, k=self.chance.randint(fewest, most))
        return self.space.join(words).capitalize()

    def figure(self):
        number = self.chance.randint(1, 10 ** self.chance.randint(1, 5))
        return self.chance.choice((f"{number:,}", f"{number / 10}"))

    def aside(self):
        return f" {self.figure()} " if self.chance.random() < 0.3 else self.space

    def paragraph(self):
        sentences = (
            self.phrase(3, 9) + self.aside() + self.phrase(2, 6).lower() + self.stop
            for _ in range(self.chance.randint(1, 6))
        )
        return self.space.join(sentences)

    def table(self, most_columns):
        kinds = self.chance.choices(("figure", "figure", "word", "text"), k=most_columns - 1)
        kinds = ["word", *kinds[: self.chance.randint(1, len(kinds))]]
        cell = {"figure": self.figure, "word": lambda: self.phrase(1, 2)}
        cell["text"] = lambda: self.phrase(1, 7)
        length = self.chance.choice((3, 5, 8, 12, 45))
        rows = [[cell[kind]() for kind in kinds] for _ in range(length)]
        head = "".join(f"<th class={kind}>{self.phrase(1, most_columns // 3)}" for kind in kinds)
        body = "".join(
            "<tr>" + "".join(f"<td class={k}>{c}" for k, c in zip(kinds, row, strict=True))
            for row in rows
        )
        return f"<table><thead><tr>{head}<tbody>{body}</table>", rows


def samples(seed):
    languages = [(script, code) for script, codes in SCRIPTS.items() for code in codes]
    for (script, language), columns, ruling in product(languages, (1, 2), TABLES):
        name = f"{language}-{columns}-{ruling.replace(' ', '-')}"
        chance = random.Random(f"{seed} {name}")
        author, pick = Author(language, chance), chance.choice
        sample = Sample(name, (script, f"{columns} column{'s' * (columns - 1)}", ruling, "all"))
        body = f"<h1>{author.phrase(2, 4)}</h1><main>"
        for _ in range(4):
            paragraphs = [author.paragraph() for _ in range(chance.randint(2, 6))]
            table, rows = author.table(6 if columns == 1 else 3)
            body += f"<h2>{author.phrase(1, 3)}</h2><p>{'<p>'.join(paragraphs)}</p>{table}"
            sample.paragraphs += paragraphs
            sample.rows += rows
        sample.html = f"""<!doctype html>
        <html lang={language} dir={"rtl" if language in ("ar", "he") else "ltr"}><style>
        @page {{margin: 22mm 18mm; @top-center {{content: "{author.phrase(2, 3)}"; font-size: 8pt}}
          @bottom-center {{content: counter(page); font-size: 8pt}}}}
        body {{margin: 0; width: 174mm;
          font: {pick((9, 10, 11))}pt/{pick((1.2, 1.35, 1.5))} {pick(("serif", "sans-serif"))}}}
        main {{columns: {columns}; column-gap: {pick((1.2, 2, 3))}em}}
        p {{text-align: {pick(("start", "justify"))};
          {pick(("", "margin: 0; text-indent: 1.5em"))}}}
        table {{border-collapse: collapse; margin: 1em 0; width: {pick(("100%", "auto"))}}}
        tr {{break-inside: avoid}} th {{text-align: start}} .figure {{text-align: end}}
        td, th {{padding: {pick((1, 3, 6))}px {pick((4, 8, 12))}px;
          vertical-align: {pick(("top", "middle"))}}}
        {TABLES[ruling]}</style>{body}"""
        yield sample


def squeeze(text):
    folded = unicodedata.normalize("NFKC", text).lower()
    return "".join(letter for letter in folded if unicodedata.category(letter)[0] in "LMN")


def score(sample, text):
    whole, lines = squeeze(text), set(map(squeeze, text.splitlines()))
    in_order = []  # the longest rising run of the paragraphs' places
    for place in (whole.find(squeeze(paragraph)) for paragraph in sample.paragraphs):
        if place >= 0:
            at = bisect_left(in_order, place)
            in_order[at : at + 1] = [place]
    rows = sum(squeeze("".join(row)) in lines for row in sample.rows)
    return Counter(paragraphs=len(in_order), rows=rows)


def print_all(all_samples, folder):
    browser = require_browser(Settings.from_environment(os.environ))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser).new_page()
        for sample in all_samples:
            page.set_content(sample.html)
            page.evaluate(FIT_TABLES)
            page.pdf(path=folder / f"{sample.name}.pdf", format="A4")


def peers_read(paths, peers):
    if not peers.exists():
        subprocess.run(["uv", "venv", "-q", peers], check=True)
        install = ["uv", "pip", "install", "-q", "--python", peers, "pdfplumber", "markitdown[pdf]"]
        subprocess.run(install, check=True)
    output = subprocess.check_output([peers / "bin" / "python", "-c", PEERS, *paths])
    return map(json.loads, output.splitlines())


@click.command(help=__doc__)
@click.option("--seed", default=1)
@click.option("--peers", type=Path, default=Path(tempfile.gettempdir()) / "pdf-peers")
def main(seed, peers):
    all_samples = list(samples(seed))
    known, found = defaultdict(Counter), defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        print_all(all_samples, Path(folder))
        paths = [Path(folder) / f"{sample.name}.pdf" for sample in all_samples]
        for sample, path, texts in zip(all_samples, paths, peers_read(paths, peers), strict=True):
            ours = write(read_pdf(path.read_bytes(), path.name).content.blocks)
            for reader, text in {"browser-lookup": ours, **texts}.items():
                result = score(sample, text)
                for group in sample.groups:
                    found[group, reader] += result
            for group in sample.groups:
                known[group] += Counter(paragraphs=len(sample.paragraphs), rows=len(sample.rows))
    readers = ("browser-lookup", "pdfplumber", "markitdown")
    print(f"{len(all_samples)} PDFs, {dict(known['all'])}. Paragraphs in order / rows whole, in %:")
    print(f"| | {' | '.join(readers)} |\n|---|---|---|---|")
    for group in ("all", "1 column", "2 columns", *TABLES, *SCRIPTS):
        shares = (
            " / ".join(
                f"{100 * found[group, reader][kind] / total:.1f}"
                for kind, total in known[group].items()
            )
            for reader in readers
        )
        print(f"| {group} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
