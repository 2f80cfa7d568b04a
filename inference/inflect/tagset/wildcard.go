package tagset

import (
	"strings"
	"unicode/utf8"
)

// matchWildcard matches a tag by position, as MorphoDiTa does: ? is any
// character, [abc] one of those and [^abc] none of them; a ] that comes first in
// a group is literal. The tag may be longer than the pattern. It may be shorter
// only where the pattern asks for no character, so that a mistyped tag is noticed.
func matchWildcard(pattern, tag string) bool {
	for pattern != "" {
		r, size := utf8.DecodeRuneInString(tag)
		_, width := utf8.DecodeRuneInString(pattern)
		set, negated := pattern[:width], false
		switch pattern = pattern[width:]; set {
		case "?":
			set, negated = "", true
		case "[":
			pattern, negated = strings.CutPrefix(pattern, "^")
			end := strings.IndexByte(pattern[min(1, len(pattern)):], ']') + 1
			if end == 0 {
				return false
			}
			set, pattern = pattern[:end], pattern[end+1:]
		}
		if (size > 0 && strings.ContainsRune(set, r)) == negated {
			return false
		}
		tag = tag[size:]
	}
	return true
}
