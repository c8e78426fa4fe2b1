package examples

import (
	"strings"
	"testing"
)

func TestAMalformedHeaderIsAnError(t *testing.T) {
	for header, want := range map[string]string{
		"// patern: add-zero":                               `f.mlir:1: the header has "patern" where op, type`,
		"// pattern: add-zero\n// pass: cse\n// pass: sccp": "f.mlir:1: an example of patterns or folds has one pass, not 2",
	} {
		if _, err := Parse("f.mlir", header+"\n\nmodule {}\n"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", header, err, want)
		}
	}
}
