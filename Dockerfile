FROM python:3.13-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

RUN --mount=type=bind,target=/source pip install --no-cache-dir /source

# Chromium turns its sandbox off for root.
RUN useradd --create-home lookup
USER lookup

EXPOSE 8787
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8787/', timeout=5)"]
CMD ["browser-lookup", "web", "--host", "0.0.0.0"]
