# Build from the top of the repository: docker build --file deploy/Dockerfile .
FROM python:3.11-slim

COPY requirements.txt /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt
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
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["snapsite", "serve", "--host", "0.0.0.0"]
