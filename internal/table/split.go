package table

import (
	"strings"
	"unicode"
)

// A Separator divides a line into fields.
type Separator byte

// The separators. Space stands for any run of white space.
const (
	Tab       Separator = '\t'
	Comma     Separator = ','
	Semicolon Separator = ';'
	Space     Separator = ' '
)

var separators = []Separator{Tab, Comma, Semicolon, Space}

func (s Separator) String() string {
	return map[Separator]string{Tab: "tabs", Comma: "commas", Semicolon: "semicolons", Space: "spaces"}[s]
}

// Split appends the fields of line to dst, trimmed and unquoted, without empty
// ones at the end. A quotation mark that does not enclose a whole field is an
// ordinary character, and no field holds a tab that separates.
func (s Separator) Split(dst []string, line string) []string {
	kept := len(dst)
	for line != "" {
		var field string
		field, line = s.cut(line)
		if dst = append(dst, field); field != "" {
			kept = len(dst)
		}
	}
	return dst[:kept]
}

// cut returns the first field of line, and what follows its separator.
func (s Separator) cut(line string) (field, rest string) {
	if s == Tab {
		field, rest, _ = strings.Cut(line, "\t")
		field = strings.TrimSpace(field)
		if value, after, ok := unquote(field); ok && after == "" {
			field = value
		}
		return field, rest
	}
	line = strings.TrimSpace(line)
	if value, after, ok := unquote(line); ok {
		next := strings.TrimSpace(after)
		switch {
		case s == Space && value == "": // two words that are quotation marks
		case next == "", s == Space && len(next) < len(after):
			return value, next
		case next[0] == byte(s):
			return value, next[1:]
		}
	}
	if s == Space {
		if end := strings.IndexFunc(line, isBreakingSpace); end >= 0 {
			return line[:end], line[end:]
		}
		return line, ""
	}
	if end := strings.IndexByte(line, byte(s)); end >= 0 {
		return strings.TrimSpace(line[:end]), line[end+1:]
	}
	return line, ""
}

// isBreakingSpace leaves out the spaces that join digits or parts of a word.
func isBreakingSpace(r rune) bool { return unicode.IsSpace(r) && r != '\u00a0' && r != '\u202f' }

// unquote reads the quoted value that s starts with, if it does.
func unquote(s string) (value, after string, ok bool) {
	if s == "" || s[0] != '"' {
		return "", "", false
	}
	for i := 1; i < len(s); i++ {
		if s[i] != '"' {
			continue
		}
		if i+1 == len(s) || s[i+1] != '"' {
			return strings.TrimSpace(strings.ReplaceAll(s[1:i], `""`, `"`)), s[i+1:], true
		}
		i++
	}
	return "", "", false
}
