# Untested: no Docker engine was at hand. docs/hosting.md says what goes into the .env file beside this one.
x-keezen: &keezen
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    KEEZEN_URL: https://${KEEZEN_HOST:?set KEEZEN_HOST in .env}
    DATABASE_URL: postgres://keezen:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/keezen
    CELERY_BROKER_URL: redis://redis/0
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *keezen
    command: serve --lan

  worker:
    <<: *keezen
    command: worker

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: keezen
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username keezen
      interval: 5s
      retries: 12

  # It keeps nothing on disk: work that is owed shows in the database.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

  # Gets and renews the TLS certificate.
  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      KEEZEN_HOST: ${KEEZEN_HOST}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  postgres:
  certificates:
