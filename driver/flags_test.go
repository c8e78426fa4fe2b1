package driver

import (
	"os/exec"
	"testing"
)

func TestFlagsMeanTheSameToAShellAndToParse(t *testing.T) {
	registry := Standard()
	for _, value := range []string{"plain", "it's", "$HOME", "a;b", "a#b", "`id`", `a\b`, `a"b'c'"`, "*", "{a b}"} {
		for _, nesting := range [][]string{nil, {"builtin.module"}} {
			if value == "it's" && nesting != nil {
				continue // a textual pipeline has no way to write a lone quote
			}
			pipeline, err := registry.ParseFlags([]string{"--transform-interpreter=entry-point=" + value})
			if err != nil {
				t.Fatal(err)
			}
			pipeline[0].Nesting = nesting
			flags := pipeline.Flags()
			if again, err := registry.Parse(flags + " # it's a comment"); err != nil || again.String() != pipeline.String() {
				t.Errorf("Parse reads %s as %v, %v", flags, again, err)
			}
			if _, err := exec.LookPath("sh"); err != nil {
				t.Skip(err)
			}
			word, _ := exec.Command("sh", "-c", "printf %s "+flags).Output()
			if again, err := registry.ParseFlags([]string{string(word)}); err != nil || again.String() != pipeline.String() {
				t.Errorf("a shell reads %s as %s, %v", flags, word, err)
			}
		}
	}
}
