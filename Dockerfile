# An image that judges as an ordinary user, with no added capability and Docker's own seccomp filter.
FROM debian:12-slim AS build
COPY . /source
# With `--build-arg COMMAND=serve` it has the server and the worker too.
ARG COMMAND=judge
RUN /source/scripts/grader "$COMMAND" --help \
    && cmake --install /source/build --prefix /installed --strip

FROM debian:12-slim
# Add nodejs, pypy3, rustc or golang-go for those languages.
ARG LANGUAGES="python3 default-jdk-headless"
ARG COMMAND=judge
RUN apt-get update \
    && apt-get install -y --no-install-recommends g++ git mold tcc tzdata libarchive13 libcctz2 libfmt9 \
       libmd4c-html0 libpugixml1v5 libseccomp2 libsodium23 libspdlog1.10 libtree-sitter0 \
       libutf8proc2 libxml2 libyaml-cpp0.7 $LANGUAGES \
    && if [ "$COMMAND" = serve ]; then apt-get install -y --no-install-recommends ca-certificates \
       libcjose0 libcurl4 libnats3.4 libpq5 libsqlite3-0; fi \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 grader
COPY --from=build /installed /usr/local
USER 1000
ENV HOME=/home/grader LANG=C.UTF-8
WORKDIR /work
ENTRYPOINT ["grader"]
