# Snap, PostgreSQL and Redis. The two processes listen where deploy/nginx.conf expects them.
#   SNAP_PUBLIC_URL=https://snap.example.org POSTGRES_PASSWORD=… docker compose --file deploy/compose.yaml up --detach
name: snap

x-snap: &snap
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  stop_grace_period: 20s
  environment:
    DATABASE_URL: postgres://snap:${POSTGRES_PASSWORD:?choose one of letters and digits}@postgres/snap
    REDIS_URL: redis://redis:6379/0
    SNAP_PUBLIC_URL: ${SNAP_PUBLIC_URL:?the address that players open}
    # The host's nginx reaches a container from the gateway of the network below.
    SNAP_TRUSTED_PROXIES: 172.30.52.1
    SNAP_TIME_ZONE: ${SNAP_TIME_ZONE:-}
    SNAP_CAPACITY: ${SNAP_CAPACITY:-}
    EMAIL_URL: ${EMAIL_URL:-}
    SNAP_FROM_EMAIL: ${SNAP_FROM_EMAIL:-}
  volumes:
    # Shared, because it holds the secret key.
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  snap-1:
    <<: *snap
    ports: ["127.0.0.1:8001:8000"]
  snap-2:
    <<: *snap
    ports: ["127.0.0.1:8002:8000"]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: snap
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "snap"]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    # It carries messages and counts, and holds nothing worth keeping.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      retries: 30

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.52.0/24
          gateway: 172.30.52.1

volumes:
  data:
  postgres:
