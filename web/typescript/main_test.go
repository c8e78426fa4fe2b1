package main

import (
	"os"
	"testing"
)

func TestThePageHasTheCurrentTypes(t *testing.T) {
	committed, err := os.ReadFile("../src/protocol.gen.ts")
	if err != nil || string(committed) != generate() {
		t.Errorf("web/src/protocol.gen.ts is stale (%v): run make generate", err)
	}
}
