package table

import (
	"strings"
	"unicode"
	"unicode/utf8"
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
// ordinary character.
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
	line = s.trimPadding(line)
	if quoted, after, ok := cutQuoted(line); ok {
		next := s.trimPadding(after)
		// In `" " PUNCT`, the marks are two words and the space separates.
		literal := (s == Tab || s == Space) && quoted != "" && (quoted[0] == byte(s) || quoted[len(quoted)-1] == byte(s))
		value := strings.TrimSpace(strings.ReplaceAll(quoted, `""`, `"`))
		switch {
		case literal:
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
		return strings.TrimSpace(line), ""
	}
	if end := strings.IndexByte(line, byte(s)); end >= 0 {
		return strings.TrimSpace(line[:end]), line[end+1:]
	}
	return strings.TrimSpace(line), ""
}

// trimPadding drops the white space that line starts with, up to a tab that separates.
func (s Separator) trimPadding(line string) string {
	if line != "" && line[0] > ' ' && line[0] < utf8.RuneSelf {
		return line
	}
	return strings.TrimLeftFunc(line, func(r rune) bool { return unicode.IsSpace(r) && (s != Tab || r != '\t') })
}

// isBreakingSpace leaves out the spaces that join digits or parts of a word.
func isBreakingSpace(r rune) bool { return unicode.IsSpace(r) && r != '\u00a0' && r != '\u202f' }

// cutQuoted cuts off the quoted text that s starts with, if it does.
func cutQuoted(s string) (quoted, after string, ok bool) {
	if s == "" || s[0] != '"' {
		return "", "", false
	}
	for i := 1; i < len(s); i++ {
		if s[i] != '"' {
			continue
		}
		if i+1 == len(s) || s[i+1] != '"' {
			return s[1:i], s[i+1:], true
		}
		i++
	}
	return "", "", false
}
