GOLANGCI_LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
TEMPL ?= go run github.com/a-h/templ/cmd/templ@$(shell go list -m -f '{{.Version}}' github.com/a-h/templ)
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

export CGO_ENABLED = 0

.PHONY: run build test untested lint generate bench soak dist

run: build
	bin/irscope serve

build:
	go build -o bin/irscope ./cmd/irscope

test:
	go test -timeout 25m $(TESTFLAGS) ./...

# This runs the compiler's quick tests, and fails if they leave an error unreached.
untested:
	mkdir -p bin
	go test -skip 'Random|Upstream|EveryRow|TestMath$$' -coverprofile bin/coverage \
		-coverpkg ./ir/...,./passes/...,./codegen/...,./driver,./driver/trial,./cmd/cli . ./ir/... ./passes/... ./codegen/... ./driver ./cmd/cli
	go run ./cmd/untested bin/coverage ir passes codegen driver cmd/cli

lint: web/node_modules
	$(GOLANGCI_LINT) run ./...
	GOOS=js GOARCH=wasm go build ./session/...
	cd web && npm run check

generate: web/node_modules
	cd web && $(TEMPL) generate
	go generate ./...
	cd web && npm run build

web/node_modules: web/package-lock.json
	cd web && npm ci
	touch $@

# These need MLIR and LLVM 22, OpenBLAS and a C compiler.
bench: build
	go run ./bench

# With IR=folder, it puts every pass on every file there through check, in place of the random programs.
soak:
ifdef IR
	go test -timeout 0 -count 1 -v ./driver/corpus -run EveryPass -ir "$(abspath $(IR))"
else
	go test -timeout 0 ./driver/soak -programs 200000 -shrink
	go test -timeout 0 . -run MeaningOfExamples -examples 100000
	go test -timeout 0 ./codegen -run Random -programs 2000
endif

# Each folder gets a binary, and the licences of all that is in it.
dist:
	for platform in $(PLATFORMS); do \
		GOOS=$${platform%/*} GOARCH=$${platform#*/} \
			go build -trimpath -ldflags=-s -o dist/$${platform%/*}-$${platform#*/}/ ./cmd/irscope || exit; \
		go run ./cmd/notices $$platform >dist/$${platform%/*}-$${platform#*/}/NOTICES.txt || exit; \
	done
