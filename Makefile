# The front door to the CMake build; docs/building.md has the details.

SCENE ?= scenes/room.toml
LEVELS ?=
WORLDS ?= 10000
CMAKE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

export CMAKE_BUILD_PARALLEL_LEVEL = $(JOBS)
export CTEST_PARALLEL_LEVEL = $(JOBS)

need = @scripts/install-packages.sh
configure = @scripts/configure.sh $(1) $(CMAKE_FLAGS)
fuzzing = $(if $(SECONDS_EACH),fuzz,address)
web = @$(MAKE) --no-print-directory -j $(JOBS) -C bindings/web

.NOTPARALLEL:
.PHONY: all run play test laws bench bench-sync bench-reach jolt lint format test-sanitizers test-platforms package test-packages fuzz web web-play web-bench web-animation test-web docs clean help

all: ## Build the program, build/amble
	$(need) build
	$(call configure,default)
	@cmake --build build --target amble_cli

run: ## Play a bundled scene, or SCENE=file: in the playground if there is a display
ifeq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	@$(MAKE) --no-print-directory all
	build/amble run $(SCENE)
else
	$(need) build window
	@$(MAKE) --no-print-directory all
	build/amble $$(test -x build/amble-play && echo play || echo run) $(SCENE)
endif

play: ## Open the playground
	$(need) build window
	@$(MAKE) --no-print-directory all
	build/amble play $(SCENE)

test: ## Build everything and run the tests
	$(need) build window test
	$(call configure,default)
	@cmake --build build
	@ctest --preset default

laws: ## Try the laws of motion on many random worlds, or on WORLDS=100000
	$(need) build test
	$(call configure,default)
	@cmake --build build --target laws
	build/tests/laws --worlds $(WORLDS)

bench: ## Time Amble beside its peers, on its own levels or LEVELS="files"
	$(need) build bench
	$(call configure,default)
	@cmake --build build --target amble-bench
	build/amble-bench $(LEVELS)

bench-sync: ## Time each adapter's sync among 500 fixed shapes and among 50,000
	$(need) build
	$(call configure,default)
	@cmake --build build --target amble-bench-sync
	build/amble-bench-sync

bench-reach: ## Time the search of where a character can get to, on hills or LEVELS="files"
	$(need) build
	$(call configure,default)
	@cmake --build build --target amble-bench-reach
	build/amble-bench-reach $(LEVELS)

jolt: ## Install Jolt, an optional engine and the benchmark's peer, into .deps/
	@scripts/install-jolt.sh

lint: ## Run clang-format, clang-tidy and shellcheck, on everything or FILES="files"
	$(need) build window test bench format lint
	$(call configure,default)
	@scripts/lint.sh $(FILES)

format: ## Lay out the C and C++ files
	$(need) format
	@scripts/sources.sh | xargs clang-format -i

test-sanitizers: ## Run the tests under clang's sanitizers
	$(need) build window test sanitizers
	$(call configure,address)
	@cmake --build --preset address
	@ctest --preset address
	$(call configure,thread)
	@cmake --build --preset thread
	@ctest --preset thread

test-platforms: ## Compare the bits under gcc and clang, and on Windows, aarch64 and WebAssembly
	$(need) build test platforms
	$(call configure,default)
	@cmake --build build --target platforms_inputs
	@scripts/build-ode.sh
	@tests/platforms/run.sh

package: ## Make a Debian package in build-package/
	$(need) build window package
	$(call configure,package) -DAMBLE_REQUIRE_ALL=OFF
	@cmake --build --preset package

test-packages: package ## Use each kind of package from outside the checkout, and compare the API with the released one
	$(need) sanitizers
	$(call configure,default)
	@cmake --build build
	@tests/packages/run.sh
	@tests/release/api.sh check
	@tests/release/binary.sh

fuzz: ## Run each fuzzer briefly from a fixed seed, or for SECONDS_EACH=600
	$(need) build test sanitizers
	$(call configure,$(fuzzing))
	@cmake --build build-$(fuzzing) --target fuzzers
	@tests/fuzz/run.sh $(SECONDS_EACH)

web: ## Build the npm package and its playable page, in build-web/
	$(need) web
	$(web) all

web-play: ## Serve that page on this machine
	$(need) web
	$(web) play

test-web: ## Lint and test the package and the page, in node and in Chromium
	$(need) web browser
	$(web) test

web-bench: ## Race PhysX's, Jolt's and Rapier's npm builds in Chromium, on its own level or LEVELS="OBJ files"
	$(need) web browser
	$(web) bench

web-animation: ## Film the page for the README
	$(need) web browser film
	$(web) animation

docs: ## Redraw the manual's pictures and the benchmark's chart, and rewrite docs/keys.md
	$(need) build window test
	$(call configure,default)
	@cmake --build build --target amble_cli docs_keys
	build/tests/docs_keys >docs/keys.md
	build/amble reach scenes/maps/keep.toml --plot docs/reach.svg || [ $$? = 1 ]
	awk -f scripts/chart.awk docs/performance.md >docs/performance.svg
	build/amble play scenes/island.toml --offscreen --ticks 85 --yaw 120 --distance 6 --screenshot docs/playground.png
	build/amble play scenes/maps/keep.toml --offscreen --ticks 100 --distance 6 --overlays jump,path,grid,reach \
		--screenshot docs/playground-map.png

clean: ## Remove what was built
	rm -rf build build-* bindings/web/dist bindings/web/.tools bindings/web/src/generated

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-16s %s\n", $$1, $$2 }' Makefile
