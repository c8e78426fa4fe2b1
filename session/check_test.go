package session

import (
	"testing"
	"time"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/session/api"
)

func TestCheckEndsWithNativeCode(t *testing.T) {
	const source = "func.func @twice(%x: i32) -> i32 {\n%0 = arith.addi %x, %x : i32\nreturn %0 : i32\n}"
	target := codegen.HostTarget()
	s := New(Host{Registry: driver.Standard(), Time: time.Hour}, api.Document{Source: source, Target: target.Name})
	defer s.Close()
	var last api.Verdict
	if _, err := s.check(t.Context(), "", func(verdict api.Verdict) { last = verdict }); err != nil {
		t.Fatal(err)
	}
	want := "agrees"
	if target.CanRun() != nil {
		want = "unknown"
	}
	if last.Step.Name != "native code" || last.Kind != want {
		t.Errorf("the last verdict is %+v, want that native code %s", last, want)
	}
}
