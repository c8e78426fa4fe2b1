package passes

import "strings"

// Passes are written as flags that a shell, [Registry.Parse] and the explorer's list of passes all read alike.

// quotedQuote stands for ' within single quotes: it ends them, gives the ' in double quotes, and starts them again.
const quotedQuote = `'"'"'`

// ShellWord quotes text, if it needs that to mean itself to a shell.
func ShellWord(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_=,.:+-@/"
	if strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", quotedQuote) + "'"
}

// Flag returns --name=value as one word for a shell, or --name if there is no value.
func Flag(name, value string) string {
	if value == "" {
		return "--" + name
	}
	return "--" + name + "=" + ShellWord(value)
}

// unquoteFlag undoes [Flag] for a value that has quotes of its own. Other words only lose what wraps them whole.
func unquoteFlag(word string) string {
	name, value, _ := strings.Cut(word, "='")
	value, isClosed := strings.CutSuffix(value, "'")
	if !isClosed || !strings.Contains(value, quotedQuote) {
		return unwrap(word)
	}
	return name + "=" + strings.ReplaceAll(value, quotedQuote, "'")
}

// withoutComment cuts a line at the first # that is not between two of its quotes.
func withoutComment(line string) string {
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '#':
			return line[:i]
		case '\'', '"':
			i += 1 + strings.IndexByte(line[i+1:], line[i]) // to the closing quote, or nowhere if there is none
		}
	}
	return line
}
