# Untested: no Docker engine was at hand. docs/hosting.md says what has been tested without one.
FROM python:3.12-slim

COPY requirements/base.txt /tmp/base.txt
RUN pip install --no-cache-dir --requirement /tmp/base.txt
COPY . /tmp/keezen
RUN pip install --no-cache-dir --no-deps /tmp/keezen \
    && useradd --create-home keezen \
    && install -d -o keezen -m 700 /data

USER keezen
ENV KEEZEN_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["keezen"]
CMD ["serve", "--lan"]
