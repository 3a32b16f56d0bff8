# Snap alone, on SQLite. One volume holds the database, the secret key and the daily backups.
#   SNAP_PUBLIC_URL=http://192.168.1.20:8000 docker compose --file deploy/compose.single.yaml up
name: snap-single

services:
  snap:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    stop_grace_period: 20s
    ports: ["8000:8000"]
    environment:
      # A container does not know the address of the machine that it is on.
      SNAP_PUBLIC_URL: ${SNAP_PUBLIC_URL:?the address that players open}
      SNAP_TRUSTED_PROXIES: ${SNAP_TRUSTED_PROXIES:-}
      SNAP_TIME_ZONE: ${SNAP_TIME_ZONE:-}
      SNAP_CAPACITY: ${SNAP_CAPACITY:-}
      SNAP_BACKUP_DAYS: ${SNAP_BACKUP_DAYS:-}
      EMAIL_URL: ${EMAIL_URL:-}
      SNAP_FROM_EMAIL: ${SNAP_FROM_EMAIL:-}
    volumes:
      - data:/data

volumes:
  data:
