# Build from the top of the repository: docker build --file deploy/Dockerfile .
# Podman and Buildah need --format docker, or they drop the health check.
ARG BASE=python:3.11-slim
FROM $BASE

ENV PATH=/opt/snap/bin:$PATH
COPY requirements.txt /src/
RUN python3 -m venv /opt/snap && AUTOBAHN_USE_NVX=0 pip install --no-cache-dir --requirement /src/requirements.txt
COPY pyproject.toml README.md /src/
COPY snapsite /src/snapsite
COPY games /src/games
COPY templates /src/templates
COPY static /src/static
RUN pip install --no-cache-dir --no-deps /src && useradd --system snap && install -d -o snap -m 700 /data

USER snap
ENV SNAP_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["snapsite", "serve", "--host", "0.0.0.0"]
