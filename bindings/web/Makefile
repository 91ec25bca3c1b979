# The package, its page and their tests. Use the targets of the project's own Makefile, which install what these need.

root := ../..
out := $(root)/build-web
folders := $(shell sed -n 's/^set(amble_core_patterns \(.*\))$$/\1/p' $(root)/cmake/Core.cmake)
core := $(wildcard $(root)/include/amble/*.h $(folders:%=$(root)/src/%/*.[ch]))
sources := $(wildcard src/*.ts)
modules := node_modules/.package-lock.json
bin := node_modules/.bin

wasm_cc := clang --target=wasm32-wasi -std=c17 -flto -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext \
    -ffp-contract=off -fno-math-errno -I$(root)/include -I$(root)/src

# The core is two units. The searches, where a tick spends half of its time, are built for speed and the rest for size.
O2_unit := $(wildcard $(patsubst %,$(root)/src/geometry/%.c,search search_tests open_floor lanes_narrow cache \
    triangle_tree collect_shapes))
Oz_unit := $(filter-out $(O2_unit) $(root)/src/reach/%,$(filter %.c,$(core)))
objects := $(out)/O2.o $(out)/Oz.o $(out)/glue.o

# Usage: $(call link,SOURCES). Only the functions that those call are linked in. With a -O here, clang would look for wasm-opt.
# The units have inlined what pays, so more of that across them only adds bytes.
link = $(wasm_cc) -mexec-model=reactor $(filter %.o,$^) -o $@ -Wl,-mllvm,-inline-threshold=0 \
    -Wl,--wrap=sbrk,--wrap=amb_scalar_lanes,--wrap=amb_dynamic_mover,--wrap=strerror \
    -Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=983040,--max-memory=2147483648 \
    $$(grep -ohE '\bc\.[a-z0-9_]+' $(1) | sort -u | sed '/^c.memory/d; s/^c./-Wl,--export=/')

.DELETE_ON_ERROR:
.PHONY: all play lint test test-node test-browser animation bench

all: $(out)/page/index.html $(out)/amble-controller.tgz

$(modules): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund --loglevel error

$(out)/O%.o: $(core) native/prelude.h Makefile
	@mkdir -p $(out)
	@printf '#include "%s"\n' prelude.h $(O$*_unit:$(root)/src/%=%) >$(out)/O$*.c
	@$(wasm_cc) -O$* -Inative -c $(out)/O$*.c -o $@

$(out)/glue.o: native/glue.c $(core)
	@mkdir -p $(out)
	@$(wasm_cc) -Os -c $< -o $@

$(out)/linked.wasm: $(objects) $(sources)
	@$(call link,$(sources))

# The lowest memory is the far end of the stack. Knowing that nothing is there, it can fold offsets into loads.
dist/amble.wasm: $(out)/linked.wasm
	@mkdir -p dist
	@wasm-opt -Os --low-memory-unused --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int \
	    --enable-sign-ext $< -o $@

# The same objects' tables of layouts and of fields, which only the generator reads.
$(out)/described.wasm: $(objects) tools/library.mts
	@$(call link,tools/library.mts)

.tools/generate.mjs: $(wildcard tools/*.mts) $(modules)
	$(bin)/tsc -p tools

dist/index.js: dist/amble.wasm $(out)/described.wasm .tools/generate.mjs
	node .tools/generate.mjs
	$(bin)/tsc

$(out)/amble-controller.tgz: dist/index.js package.json README.md $(root)/docs/web.md
	cp $(root)/LICENSE $(root)/docs/web.md dist
	mv $(out)/$$(npm pack --silent --pack-destination $(out)) $@

$(out)/page/index.html: dist/index.js $(wildcard page/*.* page/*/*.*)
	$(bin)/vite build page --logLevel warn

play: $(out)/page/index.html
	$(bin)/vite preview page

lint: dist/index.js
	$(bin)/prettier --check --log-level warn . '!*.md'
	$(bin)/tsc -p page
	$(bin)/eslint --max-warnings 0

# The native side is built with other flags, and by another compiler if `cc` is one.
$(out)/recording.json: $(root)/tests/web/record.c $(core)
	@mkdir -p $(out)/native
	cmake -DOUTPUT=$(out)/native/amble -P $(root)/cmake/Amalgamate.cmake
	$(CC) -std=c17 -ffp-contract=off -I$(out)/native $< $(out)/native/amble/amble.c -lm -o $(out)/native/record
	$(out)/native/record >$@

test: test-browser lint test-node

# With the flag, the test of garbage need not wait on another thread's compiler.
test-node: $(out)/amble-controller.tgz $(out)/recording.json
	node --no-concurrent-recompilation --test --test-reporter spec test/*.test.js

test-browser: $(out)/page/index.html $(out)/recording.json
	node --test --test-reporter spec test/browser/*.test.js

animation: $(out)/page/index.html
	node .tools/film.mjs

bench: dist/index.js
	cd bench && npm ci --ignore-scripts --no-audit --no-fund --loglevel error
	$(bin)/tsc -p bench
	$(bin)/vite build bench --logLevel warn
	node .tools/race.mjs $(LEVELS)
