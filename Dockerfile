# See docs/operating.md.

FROM python:3.11-bookworm AS build
ENV PATH=/opt/yoriai/bin:$PATH YORIAI_CACHE_DIR=/opt/yoriai/models
WORKDIR /src
COPY . .
RUN python -m venv /opt/yoriai && /opt/yoriai/bin/pip install --no-cache-dir .

# The demo prepares the model and tries it, and a survey of two Japanese answers does so for those that find themes.
# The 480 MB that they download stay behind in this stage's home folder.
ARG MODEL=encoder
RUN yoriai demo --model "$MODEL" > /dev/null \
    && printf 'バスを増やして\n公園を増やして\n' | yoriai digest - --survey --model "$MODEL" > /dev/null \
    && chmod -R a+rX /opt/yoriai


FROM python:3.11-slim-bookworm
# The settings live in the volume, so the image needs an editor.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends nano \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /var/lib/yoriai --no-create-home yoriai \
    && install --directory --owner yoriai --group yoriai --mode 700 /var/lib/yoriai
COPY --from=build /opt/yoriai /opt/yoriai
ENV PATH=/opt/yoriai/bin:$PATH YORIAI_CACHE_DIR=/opt/yoriai/models
USER 10001:10001
WORKDIR /var/lib/yoriai
VOLUME /var/lib/yoriai
ENTRYPOINT ["yoriai"]
CMD ["run"]
