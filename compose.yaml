# The web page, HTTP API and MCP endpoint in a container. See docs/ask.md.
name: browser-lookup-web

services:
  web:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - 127.0.0.1:8787:8787
    environment:
      LOOKUP_WEB_TOKEN: ${LOOKUP_WEB_TOKEN:?Set LOOKUP_WEB_TOKEN to at least 16 random characters}
      LM_STUDIO_BASE_URL: ${LM_STUDIO_BASE_URL:-http://host.docker.internal:1234/v1}
      LM_STUDIO_MODEL:
      LM_STUDIO_API_KEY:
      LOOKUP_TIMEZONE:
      SEARXNG_URL:
    extra_hosts:
      - host.docker.internal:host-gateway
    volumes:
      - home:/home/lookup
    shm_size: 512mb
    cap_drop: [ALL]
    security_opt:
      - no-new-privileges:true
      # Chromium's own sandbox needs user namespaces, which Docker's default filter forbids.
      - seccomp=unconfined

volumes:
  home:
