package train

import (
	"cmp"
	"slices"
)

// Commonest returns at most limit keys, by falling count and then in order.
func Commonest[K cmp.Ordered](counts map[K]int, limit int) []K {
	type entry struct {
		key   K
		count int
	}
	entries := make([]entry, 0, len(counts))
	for key, count := range counts {
		entries = append(entries, entry{key, count})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(b.count-a.count, cmp.Compare(a.key, b.key)) })
	keys := make([]K, min(limit, len(entries)))
	for i := range keys {
		keys[i] = entries[i].key
	}
	return keys
}

// Mode returns the first of Commonest, or "" when there are no counts.
func Mode(counts map[string]int) string {
	return cmp.Or(Commonest(counts, 1)...)
}
