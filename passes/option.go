package passes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir/suggest"
)

// OptionKind is the type of an option's value.
type OptionKind uint8

// The kinds of option. Lists are written with commas.
const (
	Bool OptionKind = iota
	Int
	Float
	String
	IntList
	StringList
)

func (k OptionKind) String() string {
	return [...]string{"bool", "int", "float", "string", "int list", "string list"}[k]
}

// An Option is a setting of a pass.
type Option struct {
	Name    string
	Kind    OptionKind
	Default string // as a user would write it; "" is false, zero or empty
	Doc     string
	Choices []string // if set, the only strings allowed
}

// AllOptions returns the pass's own options, then those that every pass has.
func (p *Pass) AllOptions() []Option { return slices.Concat(p.Options, controlOptions) }

// Options are the settings of one step. Asking for one that the pass does not declare panics.
type Options struct {
	pass  *Pass
	given []setting
	note  string // that an option has a new name
}

type setting struct{ name, value string }

// ParseOptions reads settings such as "tile-size=32 separate".
func ParseOptions(pass *Pass, text string) (Options, error) {
	options := Options{pass: pass}
	for _, field := range splitTopLevel(unwrap(strings.TrimSpace(text)), " \t\r\n") {
		written, value, hasValue := strings.Cut(field, "=")
		name, value := renamedOption(pass.Name, written, unwrap(value))
		if name != written && written != "exclude-pattern" {
			options.note = fmt.Sprintf("the option '%s' of %s is now '%s=%s'", written, pass.Name, name, value)
		}
		option := options.find(name)
		if option == nil {
			return options, unknownOption(pass, name)
		}
		if !hasValue && value == "" && option.Kind == Bool {
			value = "true"
		}
		if err := option.check(value); err != nil {
			return options, fmt.Errorf("option '%s' of %s: %w", name, pass.Name, err)
		}
		options.given = append(options.given, setting{name, value})
	}
	return options, nil
}

func unknownOption(pass *Pass, name string) error {
	var names []string
	for _, option := range pass.AllOptions() {
		names = append(names, option.Name)
	}
	hint := suggest.Hint(name, names)
	if hint == "" && len(pass.Options) > 0 {
		hint = "; it has " + strings.Join(names[:len(pass.Options)], ", ")
	}
	return fmt.Errorf("%s has no option '%s'%s", pass.Name, name, hint)
}

func (o *Option) check(value string) error {
	items := []string{value}
	if o.Kind == IntList || o.Kind == StringList {
		items = splitList(value)
	}
	for _, item := range items {
		var err error
		switch o.Kind {
		case Bool:
			_, err = strconv.ParseBool(item)
		case Int, IntList:
			_, err = strconv.ParseInt(item, 0, 64)
		case Float:
			_, err = strconv.ParseFloat(item, 64)
		}
		if err != nil {
			return fmt.Errorf("'%s' is not a valid %v", value, o.Kind)
		}
		if o.Choices != nil && !slices.Contains(o.Choices, item) {
			return fmt.Errorf("'%s' is not one of %s", item, strings.Join(o.Choices, ", "))
		}
	}
	return nil
}

func (o Options) find(name string) *Option {
	for _, list := range [...][]Option{o.pass.Options, controlOptions} {
		for i := range list {
			if list[i].Name == name {
				return &list[i]
			}
		}
	}
	return nil
}

// Declares reports whether the pass has an option.
func (o Options) Declares(name string) bool { return o.find(name) != nil }

// IsSet reports whether the user gave an option.
func (o Options) IsSet(name string) bool {
	return slices.ContainsFunc(o.given, func(s setting) bool { return s.name == name })
}

// Text returns an option's value as it was last given, or else its default.
func (o Options) Text(name string) string {
	for _, s := range slices.Backward(o.given) {
		if s.name == name {
			return s.value
		}
	}
	return o.find(name).Default
}

// Bool returns the value of a boolean option.
func (o Options) Bool(name string) bool {
	value, _ := strconv.ParseBool(o.Text(name))
	return value
}

// Int returns the value of an integer option.
func (o Options) Int(name string) int64 {
	value, _ := strconv.ParseInt(o.Text(name), 0, 64)
	return value
}

// Float returns the value of a float option.
func (o Options) Float(name string) float64 {
	value, _ := strconv.ParseFloat(o.Text(name), 64)
	return value
}

// Strings returns the items of a list option, from every time that it was given.
func (o Options) Strings(name string) (items []string) {
	if !o.IsSet(name) {
		return splitList(o.find(name).Default)
	}
	for _, s := range o.given {
		if s.name == name {
			items = append(items, splitList(s.value)...)
		}
	}
	return items
}

// Ints returns the items of a list of integers.
func (o Options) Ints(name string) (values []int64) {
	for _, item := range o.Strings(name) {
		value, _ := strconv.ParseInt(item, 0, 64)
		values = append(values, value)
	}
	return values
}

// String returns the settings in the form that [ParseOptions] reads.
func (o Options) String() string {
	fields := make([]string, len(o.given))
	for i, s := range o.given {
		fields[i] = s.name + "=" + s.value
		if strings.ContainsAny(s.value, " \t\n") {
			fields[i] = s.name + "={" + s.value + "}"
		}
	}
	return strings.Join(fields, " ")
}

func splitList(value string) []string {
	items := splitTopLevel(value, ",")
	for i, item := range items {
		items[i] = unwrap(strings.TrimSpace(item))
	}
	return items
}

// splitTopLevel splits text at the separators that are outside quotes and brackets, and drops empty parts.
func splitTopLevel(text, separators string) (parts []string) {
	for text != "" {
		end := indexTopLevel(text, separators)
		if end > 0 {
			parts = append(parts, text[:end])
		}
		text = text[min(end+1, len(text)):]
	}
	return parts
}

// indexTopLevel finds the first of some bytes outside quotes and brackets, or returns the length.
func indexTopLevel(text, wanted string) int {
	depth, quote := 0, byte(0)
	for i, c := range []byte(text) {
		switch {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case depth == 0 && strings.IndexByte(wanted, c) >= 0:
			return i
		case c == '"' || c == '\'':
			quote = c
		case c == '{' || c == '(' || c == '[':
			depth++
		case c == '}' || c == ')' || c == ']':
			depth--
		}
	}
	return len(text)
}

// unwrap removes the quotes or braces around a value.
func unwrap(value string) string {
	if len(value) < 2 {
		return value
	}
	closer := map[byte]string{'"': `"`, '\'': "'", '{': "}"}[value[0]]
	if closer != "" && indexTopLevel(value[1:], closer) == len(value)-2 {
		return value[1 : len(value)-1]
	}
	return value
}
