package driver

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver/trial"
)

// giving returns a function that gives a number, and calling one that gives what another does.
// A header is such as "private @f". Idle constants make another version with the same result.
func giving(header string, number, idle int) string {
	return fmt.Sprintf("func.func %s() -> i32 {\n%%idle = arith.constant %d : i32\n"+
		"%%0 = arith.constant %d : i32\nreturn %%0 : i32\n}\n", header, idle, number)
}

func calling(header, callee string, idle int) string {
	return fmt.Sprintf("func.func %s() -> i32 {\n%%idle = arith.constant %d : i32\n"+
		"%%0 = call %s() : () -> i32\nreturn %%0 : i32\n}\n", header, idle, callee)
}

func TestADumpOfOneFunctionRerunsWhatItAffects(t *testing.T) {
	const constructor = "llvm.func @setUp() {\n%%0 = arith.constant %d : i32\nvector.print %%0 : i32\nllvm.return\n}\n"
	const unseen = "could not run, because the log does not show"
	library := giving("private @leaf", 1, 0) + calling("private @middle", "@leaf", 0) +
		calling("@a", "@middle", 0) + calling("@b", "@leaf", 0) + giving("@c", 2, 0) + giving("private @unused", 3, 0)
	for name, c := range map[string]struct {
		input string
		dumps [][2]string // each with the start of its verdict
	}{
		"only callers run": {library, [][2]string{
			{giving("@c", 2, 1), "agrees on 1 input"},
			{giving("@c", 2, 1), ""},
			{giving("private @leaf", 1, 1), "agrees on 2 inputs"},
			{giving("private @unused", 4, 0), "changes nothing that is run"},
			{giving("private @leaf", 5, 0), "changes the result of @a()"},
		}},
		"calls come and go": {library, [][2]string{
			{giving("private @middle", 1, 0), "agrees on 1 input"},
			{giving("private @leaf", 1, 1), "agrees on 1 input"},
			{giving("private @unused", 2, 0), "changes nothing that is run"},
			{calling("@c", "@unused", 0), "agrees on 1 input"},
			{giving("private @unused", 3, 0), "changes the result of @c()"},
		}},
		"a constructor affects all": {
			library + fmt.Sprintf(constructor, 1) +
				"llvm.mlir.global_ctors ctors = [@setUp], priorities = [0 : i32], data = [#llvm.zero]",
			[][2]string{{giving("@c", 2, 1), "agrees on 1 input"}, {fmt.Sprintf(constructor, 2), "changes the result"}},
		},
		"a callee comes late": {"", [][2]string{
			{giving("@c", 2, 0), unseen},
			{calling("@a", "@leaf", 0), unseen},
			{calling("@a", "@leaf", 1), "could not run"},
			{giving("private @leaf", 1, 0), unseen},
			{giving("private @leaf", 2, 0), "changes the result of @a()"},
		}},
		"an entry stops needing what was never shown": {"", [][2]string{
			{giving("@c", 2, 0), unseen},
			{calling("@a", "@leaf", 0), unseen},
			{giving("@a", 1, 0), "could not run, because an entry"},
			{giving("@a", 2, 0), "changes the result of @a()"},
		}},
		"main takes over": {"", [][2]string{
			{giving("@a", 1, 0), unseen},
			{giving("@b", 1, 0), unseen},
			{calling("@main", "@a", 0), unseen},
			{giving("@b", 2, 0), "changes nothing that is run"},
			{giving("@a", 2, 0), "changes the result of @main()"},
		}},
	} {
		var got string
		check := LogCheck{Registry: Standard(), Report: func(_ string, v trial.Verdict) { got = v.String() }}
		if c.input != "" {
			check.Add(t.Context(), c.input, "", "", false)
		}
		for i, dump := range c.dumps {
			got = ""
			function := dump[0][strings.Index(dump[0], "@")+1 : strings.Index(dump[0], "(")]
			check.Add(t.Context(), dump[0], function, "cse", false)
			if want := dump[1]; !strings.HasPrefix(got, want) || want == "" && got != "" {
				t.Errorf("%s, dump %d: the verdict is %q, want %q", name, i, got, want)
			}
		}
	}
}
