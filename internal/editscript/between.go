package editscript

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

// A block is a run of letters that two words share: its offset in each, and
// its length, in runes.
type block struct{ from, to, length int }

// Between returns the script that turns from into to, both valid UTF-8. It
// takes time in proportion to the product of their lengths.
func Between(from, to string) Script {
	if from == to {
		return ""
	}
	a, b := []rune(from), []rune(to)
	blocks := dropChance(align(nil, a, b, 0, 0))
	if len(blocks) == 0 {
		return Script(appendFields(nil, from, to, ""))
	}
	first, last := blocks[0], blocks[len(blocks)-1]
	end := last.from + last.length
	s := appendFields(nil, string(a[end:]), string(b[last.to+last.length:]))
	if len(blocks) > 1 || first.from > 0 || first.to > 0 {
		s = appendFields(s, string(a[:first.from]), string(b[:first.to]))
	}
	for i, right := range blocks[1:] {
		at, toAt := blocks[i].from+blocks[i].length, blocks[i].to+blocks[i].length
		e := edit{old: string(a[at:right.from]), next: string(b[toAt:right.to])}
		e.anchor(string(a[first.from:end]), len(string(a[first.from:at])))
		s = appendFields(s, e.old, e.next, string(binary.AppendVarint(nil, int64(e.place))))
	}
	return Script(s)
}

// anchor sets the place of an edit at byte offset at of stem. A syllable that
// comes or goes (aufgemacht) follows a prefix, so it is counted from the start;
// sound changes (Wörter, domku) are counted from the end.
func (e *edit) anchor(stem string, at int) {
	before, all := 0, 0
	for i := range stem {
		if strings.HasPrefix(stem[i:], e.old) {
			all++
			if i < at {
				before++
			}
		}
	}
	e.place = before
	if isInfix := (e.old == "" || e.next == "") && utf8.RuneCountInString(e.old+e.next) > 1; !isInfix {
		e.place -= all
	}
}

func appendFields(dst []byte, fields ...string) []byte {
	for _, f := range fields {
		dst = append(binary.AppendUvarint(dst, uint64(len(f))), f...)
	}
	return dst
}

// align appends the blocks of a and b, which start at the given offsets of
// their words: the longest one, and recursively those on each side of it.
func align(blocks []block, a, b []rune, from, to int) []block {
	var best block
	for i := 0; i+best.length < len(a); i++ {
		for j := 0; j+best.length < len(b); j++ {
			n := 0
			for i+n < len(a) && j+n < len(b) && a[i+n] == b[j+n] {
				n++
			}
			if n > best.length {
				best = block{i, j, n}
			}
		}
	}
	if best.length == 0 {
		return blocks
	}
	blocks = align(blocks, a[:best.from], b[:best.to], from, to)
	blocks = append(blocks, block{from + best.from, to + best.to, best.length})
	i, j := best.from+best.length, best.to+best.length
	return align(blocks, a[i:], b[j:], from+i, to+j)
}

// dropChance drops single letters at either end that the words share by
// chance, as udělána and udělat share an a.
func dropChance(blocks []block) []block {
	for len(blocks) > 1 {
		left, last := blocks[len(blocks)-2], blocks[len(blocks)-1]
		if last.length > 1 || max(last.from-left.from, last.to-left.to)-left.length <= 1 {
			break
		}
		blocks = blocks[:len(blocks)-1]
	}
	for len(blocks) > 0 && blocks[0].length == 1 && blocks[0].from+blocks[0].to > 0 {
		if len(blocks) > 1 && max(blocks[1].from-blocks[0].from, blocks[1].to-blocks[0].to) <= 2 {
			break
		}
		blocks = blocks[1:]
	}
	return blocks
}
