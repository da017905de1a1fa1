"""Small PDFs, written by hand."""


class Drawn(str):
    """A page as PDF operators."""


def at(x, y, text, size=10, font="F1"):
    """F1 is Helvetica, F2 its bold and F3 Courier. F4 has no name, and glyphs of one width."""
    return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET "


def pdf(*pages, title="", bookmarks=(), trailer="", page_keys="", root_keys=""):
    """Each page is `Drawn`, or lines of text. `bookmarks` are (title, page index)."""
    first_page, first_mark = 6, 6 + 2 * len(pages)
    kids = " ".join(f"{first_page + 2 * index} 0 R" for index in range(len(pages)))
    names = enumerate(("Helvetica", "Helvetica-Bold", "Courier"), 1)
    fonts = "".join(f"/F{n}<</Type/Font/Subtype/Type1/BaseFont/{name}>>" for n, name in names)
    fonts += f"/F4<</Type/Font/Subtype/Type1/FirstChar 0/LastChar 127/Widths[{'600 ' * 128}]>>"
    objects = [
        f"<</Type/Catalog/Pages 2 0 R/Outlines 5 0 R{root_keys}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        f"<<{fonts}>>",
        f"<</Title({title})>>",
        f"<</Type/Outlines/First {first_mark} 0 R>>" if bookmarks else "<</Type/Outlines>>",
    ]
    for index, text in enumerate(pages):
        lines = " ".join(f"({line}) Tj T*" for line in text.splitlines())
        stream = text if isinstance(text, Drawn) else f"BT /F1 10 Tf 12 TL 50 740 Td {lines} ET"
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font 3 0 R>>"
            f"{page_keys}/Contents {first_page + 2 * index + 1} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    for number, (name, index) in enumerate(bookmarks, 1):
        following = f"/Next {first_mark + number} 0 R" if number < len(bookmarks) else ""
        target = f"[{first_page + 2 * index} 0 R/Fit]"
        objects.append(f"<</Title({name})/Parent 5 0 R/Dest{target}{following}>>")

    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, source in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{source}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R/Info 4 0 R{trailer}>>"
    return f"{body}{table}{end}\nstartxref\n{len(body)}\n%%EOF".encode()


def locked_pdf():
    key = "ab" * 32
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<00><00>]"
    return pdf("Secret", trailer=lock)
