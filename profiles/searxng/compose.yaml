# A private SearXNG for browser-lookup. `browser-lookup install --searxng` copies this folder,
# writes a .env with a new secret beside it, and starts it.
name: browser-lookup-searxng
services:
  searxng:
    image: docker.io/searxng/searxng:latest
    restart: unless-stopped
    ports:
      - "127.0.0.1:${SEARXNG_HOST_PORT:-8788}:8080"
    environment:
      SEARXNG_SECRET: ${SEARXNG_SECRET:?run browser-lookup install --searxng}
    volumes:
      - ./settings.yml:/etc/searxng/settings.yml:ro
