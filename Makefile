# `make run` and `make test` install what they need first. See the README.

export PATH := $(HOME)/.cargo/bin:$(PATH)
OCTAVO := target/release/octavo

.PHONY: run test bench bench-peers soak profile dist pictures references diagrams

run:
	@scripts/set-up run
	cargo build --release --locked
	@if [ "$$(uname)" != Linux ] || [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then $(OCTAVO); else \
		echo "There is no display, so Octavo will play a short tour off screen instead."; \
		rm -rf target/tour && mkdir -p target/tour && cd target/tour && \
		../release/octavo --library library play ../../assets/tour.play && \
		echo "The pictures are in target/tour:" && ls *.png; fi

test:
	@scripts/set-up test
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	cargo test --workspace --locked --no-fail-fast

bench:
	@scripts/set-up bench
	@mkdir -p target
	cargo bench --workspace --locked --bench generator --bench frames --bench lines > target/bench.txt
	scripts/beside-mupdf $(OCTAVO) >> target/bench.txt
	@awk 'NF == 2 { printf "%-34s %10s\n", $$1, $$2 }' target/bench.txt
	@awk 'NF == 2 { printf "%s\n  \"%s\": %s", n++ ? "," : "{", $$1, $$2 } END { print "\n}" }' target/bench.txt > target/bench.json

bench-peers:
	@scripts/set-up bench-peers
	cargo build --release --locked
	scripts/beside-foliate $(OCTAVO)

# Needs OCTAVO_CORPUS. OCTAVO_SOAK=3..4 runs one seed of the hundred.
soak:
	@scripts/set-up test
	OCTAVO_ROUNDS=500 cargo test --release --workspace --locked --test steady -- --nocapture
	cargo test --release --workspace --locked --test program -- --ignored --nocapture soak

dist:
	@scripts/set-up dist
	cargo build --release --locked
	scripts/dist $(OCTAVO)
	scripts/try-dist

profile:
	@scripts/set-up profile
	test -x target/tools/bin/inferno-flamegraph || cargo install --quiet --debug --root target/tools inferno
	cargo bench --locked --profile profiling -p octavo-geometry --bench generator \
		--config 'target."cfg(all())".runner = "perf record -F 500 --call-graph dwarf -o $(CURDIR)/target/perf.data"'
	perf script --inline -i target/perf.data | target/tools/bin/inferno-collapse-perf \
		| target/tools/bin/inferno-flamegraph --title "Octavo's generator" > target/flamegraph.svg
	@echo "The flame graph is target/flamegraph.svg"

# Renews the README's pictures.
pictures:
	@scripts/set-up pictures
	cargo build --release --locked
	scripts/pictures $(OCTAVO)

# Renews the tests' reference pictures. Look at them before you commit them.
references:
	OCTAVO_UPDATE_PICTURES=1 cargo test --workspace --locked --test program --test typeset

diagrams:
	OCTAVO_UPDATE_DIAGRAMS=1 cargo test --workspace --locked --test machines
