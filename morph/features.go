package morph

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A Feature is one UD feature, such as Case=Dat.
type Feature struct {
	Name string
	// Value may join several values by commas, in which case any of them holds.
	Value string
}

// Features are UD features in the order of CoNLL-U: by name, ignoring case.
type Features []Feature

// ParseFeatures reads features as CoNLL-U writes them, in any order. The empty
// string and "_" have none. Its error is an *ItemError.
func ParseFeatures(feats string) (Features, error) {
	if feats == "" || feats == "_" {
		return nil, nil
	}
	fs := make(Features, 0, min(strings.Count(feats, "|")+1, 16))
	for part := range strings.SplitSeq(feats, "|") {
		name, value, _ := strings.Cut(part, "=")
		if name == "" || value == "" {
			return nil, Refuse(ErrInvalid, "feature %.40q is not of the form Name=Value", part)
		}
		fs = append(fs, Feature{name, value})
	}
	slices.SortStableFunc(fs, compareNames)
	fs = slices.Compact(fs)
	for i := 1; i < len(fs); i++ {
		if a, b := fs[i-1], fs[i]; a.Name == b.Name {
			return nil, Refuse(ErrInvalid, "feature %.40s is given as both %.40s and %.40s", a.Name, a.Value, b.Value)
		}
	}
	return fs, nil
}

// Get returns the value of a feature, or "" when it is absent.
func (fs Features) Get(name string) string {
	for _, f := range fs {
		if f.Name == name {
			return f.Value
		}
	}
	return ""
}

// With returns a copy of fs in which name has value. An empty value removes
// the feature.
func (fs Features) With(name, value string) Features {
	next := slices.DeleteFunc(slices.Clone(fs), func(f Feature) bool { return f.Name == name })
	if value == "" {
		return next
	}
	at, _ := slices.BinarySearchFunc(next, Feature{Name: name}, compareNames)
	return slices.Insert(next, at, Feature{name, value})
}

func compareNames(a, b Feature) int {
	for i := range min(len(a.Name), len(b.Name)) {
		if order := cmp.Compare(unicode.ToLower(rune(a.Name[i])), unicode.ToLower(rune(b.Name[i]))); order != 0 {
			return order
		}
	}
	return cmp.Or(len(a.Name)-len(b.Name), cmp.Compare(a.Name, b.Name))
}

// String returns the features as CoNLL-U writes them, but "" for none.
func (fs Features) String() string {
	parts := make([]string, len(fs))
	for i, f := range fs {
		parts[i] = f.Name + "=" + f.Value
	}
	return strings.Join(parts, "|")
}
