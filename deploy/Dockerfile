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
RUN make CMAKE_FLAGS="-DPINION_RENDER=OFF -DPINION_REQUIRE_JOLT=ON"

# The program is named after the project's folder.
ARG GAME=examples/shooter
COPY ${GAME} /game
RUN build/pinion export /game -o /server --server

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends libcurl4 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 pinion
COPY --from=build --chown=pinion /server /server
USER 1000

# The password is not part of the image. It comes from the variable PINION_PASSWORD.
EXPOSE 7777/udp
ENTRYPOINT ["/server/game", "--port", "7777"]
