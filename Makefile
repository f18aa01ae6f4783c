# CMake does the building. Each goal here first installs the packages that it needs and that are missing.

BUILD ?= build
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
SOAK ?= $(notdir $(basename $(wildcard tests/soak/*.sh)))

configure = cmake -S . -G Ninja --log-level=WARNING $(CMAKE_FLAGS)
compile = cmake --build $(BUILD) --parallel $(JOBS)

.PHONY: all examples install package run test soak bench lint format clean
.NOTPARALLEL:

all:
	@tools/setup build
	$(configure) -B $(BUILD) -DPINION_TESTS=OFF -DPINION_BENCH=OFF
	$(compile) --target pinion_cli editor export_kit

examples: all
	$(compile) --target examples
	@echo "The programs are in $(BUILD)/examples/c"

install: all
	$(compile) --target pinion_installed
	DESTDIR="$(DESTDIR)" cmake --install $(BUILD) --prefix "$(PREFIX)"

package: all
	@tools/setup package
	$(compile) --target pinion_installed
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)

run: all
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	$(BUILD)/pinion run examples/defense
else
	$(BUILD)/pinion run examples/defense --headless --frames 600 --input examples/defense/demo.input \
		--screenshot $(BUILD)/defense.png
	@echo "There is no display, so the game played offscreen. Its last frame is $(abspath $(BUILD))/defense.png"
endif

test:
	@tools/setup build test package
	$(configure) -B $(BUILD) -DPINION_TESTS=ON -DPINION_BENCH=OFF
	$(compile)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

# Goes on after a failure, since a part takes up to two hours.
soak:
	@tools/setup build test package soak
	@failed=; for part in $(SOAK); do tests/soak/$$part.sh $(BUILD) || failed="$$failed $$part"; done; \
		[ -z "$$failed" ] || { echo "These parts failed:$$failed" >&2; exit 1; }

bench:
	@tools/setup build bench
	$(configure) -B $(BUILD) -DPINION_TESTS=OFF -DPINION_BENCH=ON
	$(compile) --target bench

# clang-tidy needs the compiler flags of every file, so this configures everything and builds nothing.
lint:
	@tools/setup build test lint
	$(configure) -B $(BUILD)/lint -DPINION_TESTS=ON -DPINION_BENCH=ON
	@tools/lint $(BUILD)/lint $(JOBS)

format:
	@tools/setup lint
	tools/sources | xargs clang-format -i

clean:
	rm -rf $(BUILD)
