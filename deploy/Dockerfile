# A dedicated server for one game. From the top of the repository:
#
#     docker build -f deploy/Dockerfile --build-arg GAME=examples/shooter -t my-game:1 .

FROM mambaorg/micromamba:1.5.8 AS micromamba

FROM debian:bookworm-slim AS build
# tools/setup fetches Jolt with micromamba, and all else with apt.
COPY --from=micromamba /bin/micromamba /usr/local/bin/
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates
WORKDIR /pinion
COPY tools tools
RUN tools/setup build
COPY CMakeLists.txt LICENSE Makefile ./
COPY cmake cmake
COPY include include
COPY src src
COPY examples examples
RUN make install CMAKE_FLAGS="-DPINION_RENDER=OFF -DPINION_REQUIRE_JOLT=ON" PREFIX=/opt/pinion

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends \
        libbox2d2 libcurl4 libenet7 libexpat1 libfreetype6 libfribidi0 libharfbuzz0b libsndfile1 libsodium23 \
        libstdc++6 libtinygltf2d libunibreak1 libutf8proc2 libzstd1 zlib1g \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 pinion
COPY --from=build /opt/pinion /opt/pinion
ENV PATH=/opt/pinion/bin:$PATH

ARG GAME=examples/shooter
COPY --chown=pinion ${GAME} /game
USER 1000
RUN pinion check /game

# The password is not part of the image. It comes from the variable PINION_PASSWORD.
EXPOSE 7777/udp
ENTRYPOINT ["pinion", "run", "/game", "--server", "--headless", "--port", "7777"]
