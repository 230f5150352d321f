# Build from the project's root: docker build -f docker/Dockerfile .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/svodka \
 && /opt/svodka/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends fonts-dejavu-core \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 1000 --create-home svodka \
 && install -d -o svodka -m 700 /data
COPY --from=build /opt/svodka /opt/svodka
# The packages are read-only, so compiled loops are kept with the data.
ENV PATH=/opt/svodka/bin:$PATH SVODKA_DATA_DIR=/data NUMBA_CACHE_DIR=/data/compiled SVODKA_BIND=0.0.0.0 SVODKA_PORT=8000
USER svodka
VOLUME /data
EXPOSE 8000
CMD ["svodka", "web"]
