package trie

import (
	"encoding/binary"
	"slices"
)

// Build returns the trie of words, and the words as it numbers them: sorted,
// without repeats. It may reorder and reuse the slice that it is given.
func Build(words []string) (Trie, []string) {
	slices.Sort(words)
	words = slices.Compact(words)
	b := builder{written: map[string]uint32{}}
	root := b.node(words, 0)
	return Trie{append(b.nodes, root)}, words
}

type builder struct {
	nodes []uint32
	// written finds a node by its content, so that equal endings are stored once.
	written map[string]uint32
	key     []byte
}

// node writes the node for words, which share their first depth bytes, and
// returns its offset.
func (b *builder) node(words []string, depth int) uint32 {
	var final uint32
	if len(words) > 0 && len(words[0]) == depth {
		final = 1
	}
	var labels, targets []uint32
	for start := int(final); start < len(words); {
		label, end := words[start][depth], start+1
		for end < len(words) && words[end][depth] == label {
			end++
		}
		arc := len(targets) / 2
		if arc%4 == 0 {
			labels = append(labels, 0)
		}
		labels[arc/4] |= uint32(label) << (8 * (arc % 4))
		targets = append(targets, b.node(words[start:end], depth+1), uint32(start))
		start = end
	}
	node := slices.Concat([]uint32{uint32(len(targets)) | final, uint32(len(words))}, labels, targets)

	b.key = b.key[:0]
	for _, v := range node {
		b.key = binary.LittleEndian.AppendUint32(b.key, v)
	}
	offset, ok := b.written[string(b.key)]
	if !ok {
		offset = uint32(len(b.nodes))
		b.written[string(b.key)] = offset
		b.nodes = append(b.nodes, node...)
	}
	return offset
}
