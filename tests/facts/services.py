"""Synthetic stand-ins for the weather services, shaped as their documentation says."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tests.harness.web import as_json

GEOCODER = "geocoding-api.open-meteo.com"
FORECASTS = "api.open-meteo.com"

_COLUMNS = ("name", "admin1", "country", "country_code", "timezone", "population", "feature_code")
_ROWS = [
    ("Paris", "Île-de-France", "France", "FR", "Europe/Paris", 2_100_000, "PPLC"),
    ("Paris", "Texas", "United States", "US", "America/Chicago", 25_000, "PPLA2"),
    ("Portland", "Maine", "United States", "US", "America/New_York", 66_000, "PPLA2"),
    ("Portland", "Oregon", "United States", "US", "America/Los_Angeles", 650_000, "PPLA2"),
    ("Seoul", "Seoul", "South Korea", "KR", "Asia/Seoul", 10_000_000, "PPLC"),
    ("속초시", "강원도", "대한민국", "KR", "Asia/Seoul", 80_000, "PPLA2"),
    ("Bathinda", "Punjab", "India", "IN", "Asia/Kolkata", 290_000, "PPL"),
    ("Bath", "England", "United Kingdom", "GB", "Europe/London", 94_000, "PPLA2"),
    ("Birmingham", "England", "United Kingdom", "GB", "Europe/London", 1_100_000, "PPLA2"),
    ("Birmingham", "Alabama", "United States", "US", "America/Chicago", 200_000, "PPLA2"),
    ("Mordor", "Nevada", "United States", "US", "America/Los_Angeles", None, "PPL"),
    ("Canada", None, "Canada", "CA", None, 37_000_000, "PCLI"),
    ("Hot Springs", "Arkansas", "United States", "US", "America/Chicago", 38_000, "PPLA2"),
]
PLACES = [
    {name: value for name, value in zip(_COLUMNS, row, strict=True) if value}
    | {"latitude": 10 + number, "longitude": 20.5}
    for number, row in enumerate(_ROWS)
]


def geocoder(request):
    """Matches by prefix and knows qualifiers by their full name only."""
    name, _, qualifier = request.params["name"].lower().partition(", ")
    results = [
        place
        for place in PLACES
        if place["name"].lower().startswith(name)
        and (place["name"].isascii() or request.params["language"] == "ko")
        and qualifier in ("", place.get("admin1", "").lower(), place["country"].lower())
    ]
    return as_json({"generationtime_ms": 1} | ({"results": results} if results else {}))


def forecast_document(request):
    place = next((p for p in PLACES if p["latitude"] == float(request.params["latitude"])), {})
    zone, days = place.get("timezone", "GMT"), int(request.params["forecast_days"])
    today = datetime.now(ZoneInfo(zone)).date()
    imperial = request.params.get("temperature_unit") == "fahrenheit"
    return {
        "timezone": zone,
        "current_units": {
            "temperature_2m": "°F" if imperial else "°C",
            "wind_speed_10m": "mp/h" if imperial else "km/h",
        },
        "current": {
            "time": "2026-02-06T16:30",
            "temperature_2m": -1.4,
            "apparent_temperature": -4.6,
            "relative_humidity_2m": 60,
            "weather_code": 3,
            "wind_speed_10m": 4.8,
            "wind_direction_10m": 138,
        },
        "daily_units": {"precipitation_sum": "inch" if imperial else "mm"},
        "daily": {
            "time": [str(today + timedelta(day)) for day in range(days)],
            "weather_code": [71] * days,
            "temperature_2m_max": [-0.2] * days,
            "temperature_2m_min": [-9.2] * days,
            "precipitation_sum": [0.4] * days,
            "precipitation_probability_max": [35] * days,
        },
    }


def serve(web):
    web.routes[GEOCODER] = geocoder
    web.routes[FORECASTS] = lambda request: as_json(forecast_document(request))


WTTR = {
    "current_condition": [
        {
            "temp_C": "9",
            "temp_F": "48",
            "FeelsLikeC": "8",
            "humidity": "58",
            "windspeedKmph": "8",
            "winddirDegree": "235",
            "localObsDateTime": "2026-04-03 10:37 PM",
            "weatherDesc": [{"value": "Overcast"}],
        }
    ],
    "nearest_area": [{"areaName": [{"value": "Clichy"}], "country": [{"value": "France"}]}],
    "weather": [
        {
            "date": "2026-04-03",
            "maxtempC": "11",
            "mintempC": "-0",
            "hourly": [
                {"chanceofrain": chance, "weatherDesc": [{"value": "Light rain "}]}
                for chance in ("0", "89")
            ],
        }
    ],
}
