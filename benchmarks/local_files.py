"""Files of each kind that hold given lines of text, for the load benchmarks."""

import io
from zipfile import ZipFile

from xlsxwriter import Workbook

LINES_A_PAGE = 40


def pdf(lines):
    """Without a table of offsets, which readers rebuild."""
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects, kids = ["<</Type/Catalog/Pages 2 0 R>>", ""], []
    for first in range(0, len(lines), LINES_A_PAGE):
        shown = " ".join(f"({line[:100]}) Tj T*" for line in lines[first : first + LINES_A_PAGE])
        stream = f"BT /F 10 Tf 16 TL 50 740 Td {shown} ET"
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        page = f"/Parent 2 0 R/MediaBox[0 0 612 792]{font}/Contents {len(objects)} 0 R"
        objects.append(f"<</Type/Page{page}>>")
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    body = "".join(f"{n} 0 obj\n{source}\nendobj\n" for n, source in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def docx(lines):
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    names = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)
    with ZipFile(saved := io.BytesIO(), "w") as package:
        package.writestr("[Content_Types].xml", f'<Types><Override ContentType="{main}"/></Types>')
        document = f"<w:document {names}><w:body>{body}</w:body></w:document>"
        package.writestr("word/document.xml", document)
    return saved.getvalue()


def xlsx(lines):
    with Workbook(saved := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([("Number", "Remark"), *enumerate(lines)]):
            sheet.write_row(number, 0, row)
    return saved.getvalue()


def csv(lines):
    return "Number,Remark\n" + "".join(f"{n},{line}\n" for n, line in enumerate(lines))


FILES = {
    "pdf": (pdf, "application/pdf"),
    "docx": (docx, "application/octet-stream"),
    "xlsx": (xlsx, "application/octet-stream"),
    "csv": (csv, "text/csv"),
}
