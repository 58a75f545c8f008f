SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.PHONY: test format

MVN := scripts/with-jdk mvn --batch-mode --no-transfer-progress

## Formatter check, Error Prone, NullAway and every test that needs no cluster.
test:
	$(MVN) -Pchecks verify

format:
	$(MVN) --quiet spotless:apply

## Rewrites the CRD and docs/fields.md from the types in crds/ and spec/.
.PHONY: generate
generate:
	$(MVN) --quiet -pl crds -am test -Dtest=GeneratedFilesTest -Dsurefire.failIfNoSpecifiedTests=false -Dwordmill.generate
