# `make run` and `make test` install what they need on Debian and Ubuntu.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo development)
LDFLAGS := -s -w -X main.version=$(VERSION)
LINTER_VERSION := v2.13.2
LINTER := bin/tools/golangci-lint-$(LINTER_VERSION)

BUILD_PACKAGES := gcc libc6-dev pkg-config libgl1-mesa-dev xorg-dev
DESKTOP_PACKAGES := bubblewrap tigervnc-standalone-server openbox dbus at-spi2-core slirp4netns xkb-data \
	x11-xkb-utils fontconfig fonts-dejavu-core fonts-liberation fonts-crosextra-carlito fonts-wqy-microhei \
	adwaita-icon-theme librsvg2-common libgl1-mesa-dri libreoffice-calc libreoffice-gtk3
TEST_PACKAGES := $(sort $(shell cat .ci/packages/*.test))
LONG_PACKAGES := $(sort $(shell cat .ci/packages/*.long /dev/null 2>/dev/null))

.PHONY: run build headless test test-long lint bench clean

run: build
	@.ci/install-packages "to run desktops" $(DESKTOP_PACKAGES)
	bin/studio

build: headless
	@.ci/install-packages "to build the window" $(BUILD_PACKAGES)
	go build -ldflags '$(LDFLAGS)' -o bin/studio ./cmd/studio

# The static build has no window. It is for servers, and is the helper inside guests.
headless:
	CGO_ENABLED=0 go build -tags headless -ldflags '$(LDFLAGS)' -o bin/studio-headless ./cmd/studio

test: build lint
	@.ci/install-packages "to test real desktops and the real window" $(DESKTOP_PACKAGES) $(TEST_PACKAGES)
	go test -race -timeout 30m ./...

test-long: build
	@.ci/install-packages "to test real desktops and the real window" $(DESKTOP_PACKAGES) $(TEST_PACKAGES) $(LONG_PACKAGES)
	@command -v temporal >/dev/null || test -x bin/tools/temporal/bin/temporal || \
		micromamba create -y -p bin/tools/temporal -c conda-forge temporalio-cli || \
		{ echo "The tests need Temporal's command line, temporal, on the PATH; or micromamba, to install it."; exit 1; }
	PATH="$$PATH:$(CURDIR)/bin/tools/temporal/bin" STUDIO_LONG=1 go test -p 1 -timeout 4h ./...

lint: $(LINTER)
	@.ci/install-packages "to build the window" $(BUILD_PACKAGES)
	go vet ./...
	$(LINTER) run --timeout 15m

$(LINTER):
	GOBIN="$(CURDIR)/bin/tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
	mv bin/tools/golangci-lint $@

bench: build
	@.ci/install-packages "to time real desktops and the real window" $(DESKTOP_PACKAGES) $(TEST_PACKAGES) $(LONG_PACKAGES)
	go test -p 1 -run '^$$' -bench . -timeout 2h ./...

clean:
	rm -rf bin dist
