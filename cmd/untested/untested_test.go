package main

import (
	"strings"
	"testing"
	"testing/fstest"
)

const source = `package p

var errKept = errors.New("kept")

func f(op *Op, err error) error {
	if errors.Is(err, errKept) {
		return op.Errorf("met")
	}
	if err != nil {
		return source.fail(err)
	}
	if op == nil {
		return errKept
	}
	return fmt.Errorf("never met")
}
`

func TestListsTheErrorsThatDidNotRun(t *testing.T) {
	tree := fstest.MapFS{"a/b/c/p.go": {Data: []byte(source)}, "a/b/c/p_test.go": {Data: []byte(source)}}
	sites, err := findSites(tree, []string{"./a"})
	if err != nil {
		t.Fatal(err)
	}
	ran, err := parseProfile("mode: set\n" + module + "a/b/c/p.go:6.29,8.3 1 1\n" + module + "a/b/c/p.go:15.2,15.32 1 0\n")
	if err != nil {
		t.Fatal(err)
	}
	const want = `a/b/c/p.go:13: untested: "kept"
a/b/c/p.go:15: untested: "never met"

folder  errors  tested  exempt
a/b     3       1       0
all     3       1       0
`
	var got strings.Builder
	if ok := report(&got, sites, ran); ok || got.String() != want {
		t.Errorf("it returned %v and printed:\n%s\nwant false and:\n%s", ok, &got, want)
	}
}
