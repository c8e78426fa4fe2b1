// Package logs reads the --mlir-print-ir-after-all log of any MLIR compiler as a
// timeline. It works on the text alone, so the dialects need not be ours.
package logs

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/irscope/irscope/visual"
)

const marker = "IR Dump "

// Is reports whether text holds a dump's header.
func Is(text string) bool {
	_, _, _, found := nextHeader(text)
	return found
}

// HasAfter reports whether a log has dumps from after passes, and not only from before them.
func HasAfter(log string) bool { return strings.Contains(log, marker+"After ") }

// A Dump is one printing of the IR.
type Dump struct {
	// Pass is the pass's flag if the header gives it, or else its class name.
	Pass, Options  string
	Before, Failed bool
	// Function is the name of the function that was dumped by itself, if one was.
	Function string
	IR       *visual.Listing
}

// Dumps returns a log's dumps, without the other output between them.
func Dumps(log string) iter.Seq[Dump] {
	return func(yield func(Dump) bool) {
		_, header, rest, found := nextHeader(log)
		for found {
			dump := parseHeader(header)
			var body string
			body, header, rest, found = nextHeader(rest)
			dump.IR, dump.Function = extractIR(body)
			if len(dump.IR.Lines) > 0 && !yield(dump) {
				return
			}
		}
	}
}

// nextHeader cuts text around the first header, of which it returns what follows the marker.
func nextHeader(text string) (before, header, after string, found bool) {
	for from := 0; ; {
		at := strings.Index(text[from:], marker)
		if at < 0 {
			return text, "", "", false
		}
		at += from
		from = at + len(marker)
		if !strings.HasSuffix(text[:at], "-----// ") && !strings.HasSuffix(text[:at], "*** ") {
			continue
		}
		header, after, _ = strings.Cut(text[from:], "\n")
		if strings.HasPrefix(header, "After ") || strings.HasPrefix(header, "Before ") {
			return text[:strings.LastIndexByte(text[:at], '\n')+1], header, after, true
		}
	}
}

// parseHeader reads `After CSE (cse) //----- //` and `After CSEPass: cse{...} //----- //`.
// Either may say Failed, and end in the op that the pass ran on.
func parseHeader(header string) Dump {
	when, header, _ := strings.Cut(header, " ")
	for _, ending := range []string{" //-----", " ***", " ('"} {
		header, _, _ = strings.Cut(header, ending)
	}
	dump := Dump{Before: when == "Before"}
	if before, after, failed := strings.Cut(header, " Failed"); failed {
		header, dump.Failed = before+after, true
	}
	if _, flag, ok := strings.Cut(header, ": "); ok {
		dump.Pass, dump.Options, _ = strings.Cut(flag, "{")
		dump.Options = strings.TrimSpace(strings.TrimSuffix(dump.Options, "}"))
	} else if open := strings.LastIndex(header, " ("); open >= 0 {
		dump.Pass = cmp.Or(strings.TrimSuffix(header[open+2:], ")"), header[:open])
	} else {
		dump.Pass = header
	}
	dump.Pass = strings.TrimSpace(dump.Pass)
	return dump
}

// extractIR finds the one op that a dump prints, with the aliases around it.
func extractIR(body string) (listing *visual.Listing, function string) {
	listing = visual.NewListing(body, visual.ByShape)
	lines := listing.Lines
	start := 0
	for start < len(lines) && (isAlias(lines[start].Text) || lines[start].Text == "") {
		start++
	}
	if start == len(lines) {
		listing.Lines = nil
		return listing, ""
	}
	end := start + 1
	for open := opensRegion(lines[start].Text); open && end < len(lines); end++ {
		open = !strings.HasPrefix(lines[end].Text, "}") || opensRegion(lines[end].Text)
	}
	for end < len(lines) && strings.HasPrefix(lines[end].Text, "#loc") {
		end++
	}
	listing.Lines = slices.Clip(lines[:end])
	if name, ok := visual.FunctionName(lines[start].Text); ok {
		function = name
	}
	return listing, function
}

func opensRegion(line string) bool { return strings.HasSuffix(line, "{") }

func isAlias(line string) bool { return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "!") }
