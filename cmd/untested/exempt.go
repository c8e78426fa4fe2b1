package main

import "strings"

// exemptions are the errors that a quick test can't provoke. Each names a file or folder and, unless it is about all of that, part of a message.
var exemptions = []struct{ path, message, why string }{}

// exemption returns why a site needs no test, or "".
func exemption(s site) string {
	for _, e := range exemptions {
		if strings.HasPrefix(s.file, e.path) && strings.Contains(s.message, e.message) {
			return e.why
		}
	}
	return ""
}
