SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.PHONY: test format

MVN := scripts/with-jdk mvn --batch-mode --no-transfer-progress

## Formatter check, Error Prone, NullAway and every test that needs no cluster.
test:
	$(MVN) -Pchecks verify

format:
	$(MVN) --quiet spotless:apply
