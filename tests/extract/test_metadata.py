import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.extract.pages import content_of


def metadata(html):
    return content_of(html).metadata


def json_ld(data):
    return f"<script type='application/ld+json'>{json.dumps(data)}</script>"


def meta(name, content):
    return f"<meta property='{name}' content='{content}'>"


@pytest.mark.parametrize(
    ("html", "title"),
    [
        ("<title> Tides &amp;\n ports </title><h1>Other</h1>", "Tides & ports"),
        (
            "<title>Tides of Brest | Post</title>" + meta("og:title", "Tides of Brest"),
            "Tides of Brest",
        ),
        ("<title>Tides</title>" + meta("og:title", "The Harbour Post"), "Tides"),
        ("<title>Post</title>" + meta("og:site_name", "Post") + meta("og:title", "Tides"), "Tides"),
        ("<svg><title>Icon</title></svg><h1>Tides<span hidden> secret</span></h1>", "Tides"),
        ("<p>None</p>", ""),
    ],
)
def test_title(html, title):
    assert metadata(html).title == title


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2024-03-09T23:30:00-08:00", date(2024, 3, 9)),
        ("2024/3/9", date(2024, 3, 9)),
        ("20240309", date(2024, 3, 9)),
        ("Sat, 09 Mar 2024 10:00:00 GMT", date(2024, 3, 9)),
        ("March 9, 2024", date(2024, 3, 9)),
        *((text, None) for text in ("March 2024", "March 9", "2024", "2024-03", "202403")),
        *((text, None) for text in ("03/09/2024", "2024-13-40", "0001-01-01", "1970-01-01")),
    ],
)
def test_a_date_is_taken_only_when_it_names_one_day(text, day):
    assert metadata(meta("Article:Published_Time", text)).published == day


def test_dates_of_other_things_are_not_the_pages():
    posts = [{"@type": "BlogPosting", "headline": n, "datePublished": "2020-01-02"} for n in "ab"]
    html = f"""{json_ld(posts)}{json_ld({"@type": "WebSite", "datePublished": "2001-01-01"})}
    <p>On 2019-05-05 <time datetime=2018-01-01>it</time> rained. © 2024</p>
    <div itemscope itemtype=https://schema.org/Comment>
    <meta itemprop=dateCreated content=2017-01-01>"""
    assert (metadata(html).published, metadata(html).updated) == (None, None)


def test_an_article_in_a_json_ld_graph():
    graph = [
        {"@type": "Person", "@id": "#ana", "name": "Ana Ruiz"},
        {
            "@type": ["NewsArticle"],
            "author": [{"@id": "#ana"}, "Li Wei"],
            "datePublished": "2024-03-09",
            "dateModified": "2024-04-01T08:00:00Z",
        },
    ]
    found = metadata(
        "<script type=application/ld+json>{broken</script>" + json_ld({"@graph": graph})
    )
    assert found.author == "Ana Ruiz, Li Wei"
    assert (found.published, found.updated) == (date(2024, 3, 9), date(2024, 4, 1))


def test_a_products_price_and_rating():
    offers = [
        {"price": price, "priceCurrency": "EUR", "availability": "https://schema.org/InStock"}
        for price in ("19.90", 120, 9.5)
    ]
    rating = {"ratingValue": 4.5, "reviewCount": 12}
    assert metadata(
        json_ld({"@type": "Product", "offers": offers, "aggregateRating": rating})
    ).facts == (
        ("Price", "9.50 to 120 EUR"),
        ("Availability", "in stock"),
        ("Rating", "4.5 of 5 (12 ratings)"),
    )


def test_a_price_in_open_graph_or_microdata():
    tags = meta("product:price:amount", "5.00") + meta("product:price:currency", "USD")
    microdata = """<div itemscope itemtype=https://schema.org/Product><p itemprop=offers itemscope>
    <b itemprop=price>5.00</b><meta itemprop=priceCurrency content=USD></p></div>"""
    assert metadata(tags).facts == metadata(microdata).facts == (("Price", "5.00 USD"),)


def test_an_events_date_is_a_fact_and_not_the_date_of_publication():
    event = {
        "@type": "MusicEvent",
        "startDate": "2027-06-01T20:00",
        "location": {"name": "Pier 4"},
        "eventStatus": "https://schema.org/EventCancelled",
    }
    found = metadata(json_ld(event))
    assert dict(found.facts) == {
        "Starts": "2027-06-01 20:00",
        "Place": "Pier 4",
        "Status": "cancelled",
    }
    assert found.published is None


@pytest.mark.parametrize(
    ("stated", "worded"),
    [
        ({"totalTime": "P0DT1H25M"}, "1 h 25 min"),
        ({"totalTime": "pt85m"}, "1 h 25 min"),
        ({"totalTime": "P0Y0M0DT0H35M0.000S"}, "35 min"),
        ({"totalTime": "PT1800S"}, "30 min"),
        ({"totalTime": "about an hour"}, "about an hour"),
        ({"totalTime": "PT0M"}, ""),
        ({"totalTime": "PTnullM"}, ""),
        ({"recipeYield": ["4", "4 <b>bowls</b>"]}, "4 bowls"),
        ({"recipeYield": "{{ servings }}"}, ""),
        ({"aggregateRating": {"ratingValue": 4.666667, "ratingCount": 1}}, "4.67 of 5 (1 rating)"),
        ({"@type": "Product", "offers": {"price": "12.5000"}}, "12.50"),
        ({"@type": "Product", "offers": {"price": "0.00"}}, ""),
        ({"offers": {"availability": "out_of_stock"}}, "out of stock"),
        ({"@type": "Event", "startDate": "2027-06-01T20:00:00.000Z"}, "2027-06-01 20:00 UTC"),
    ],
)
def test_no_fact_is_a_raw_value(stated, worded):
    facts = metadata(json_ld({"@type": "Recipe"} | stated)).facts
    assert "".join(value for _, value in facts) == worded


KEYS = [
    "@type",
    "@graph",
    "@id",
    "name",
    "author",
    "offers",
    "price",
    "aggregateRating",
    "datePublished",
    "mainEntity",
    "recipeInstructions",
    "totalTime",
]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.sampled_from(["Event", "Recipe", "a\nb", "May 99999999999"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(JSON)
def test_json_ld_of_any_shape_gives_single_lines_and_no_date(data):
    found = metadata(json_ld(data))
    assert "\n" not in found.author + "".join(value for _, value in found.facts)
    assert found.published is None
