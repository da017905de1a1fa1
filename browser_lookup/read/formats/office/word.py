"""Word files, through mammoth's HTML."""

import io

import mammoth

from browser_lookup.document.content import Content, Metadata
from browser_lookup.read.formats.office.markup import blocks_of
from browser_lookup.read.formats.office.package import Package

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
p[style-name='Source Code'] => pre:separator('\\n')
p[style-name='Preformatted Text'] => pre:separator('\\n')
p[style-name='HTML Preformatted'] => pre:separator('\\n')
"""


def read(package: Package) -> Content:
    converted = mammoth.convert_to_html(
        io.BytesIO(package.body),
        style_map=_STYLES,
        include_embedded_style_map=False,
        external_file_access=False,
        convert_image=lambda _: [],
    )
    has_formulas = any("oMath" in message.message for message in converted.messages)
    facts = (("Left out", "its formulas"),) if has_formulas else ()
    return Content(blocks_of(converted.value), Metadata(facts=facts))
