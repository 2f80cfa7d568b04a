// Package wordform holds the tables that an analyser is made of, each used in
// place from a pack: the inventory of tags and edit scripts, the full-form
// dictionary and the guesser. Words are looked up by their text.Key.
//
// Tables are immutable and safe for concurrent use. A damaged one gives wrong
// answers and never panics.
package wordform

import (
	"fmt"
	"math"
	"strings"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/editscript"
	"github.com/stemma-nlp/stemma/internal/flat"
)

// A Tag is all that a reading says besides its lemma.
type Tag struct{ UPOS, XPOS, Feats string }

// Traits group tags. Equal numbers mean equal values.
type Traits struct {
	UPOS uint8
	// Kin stands for the UPOS and the features that all forms of a noun or verb
	// share.
	Kin uint16
	// Partial marks the tag of a word of which only the UPOS is known.
	Partial bool
}

// kinFeatures belong to a lexeme more than to its forms, by UPOS.
var kinFeatures = map[string][]string{
	"NOUN":  {"Animacy", "Gender"},
	"PROPN": {"Animacy", "Gender"},
	"VERB":  {"Aspect"},
	"ADJ":   {"Aspect", "Poss", "VerbForm"},
}

// An Inventory numbers tags and scripts. Script 0 changes nothing.
type Inventory struct {
	// tags are few, so they are unpacked when loaded.
	tags    []Tag
	traits  []Traits
	scripts flat.Strings
}

const partialBit = 1 << 24

// ReadInventory returns a view of the next inventory in r.
func ReadInventory(r *flat.Reader) *Inventory {
	columns, traits := r.Strings(), flat.Get[uint32](r)
	v := &Inventory{scripts: r.Strings(), tags: make([]Tag, len(traits)), traits: make([]Traits, len(traits))}
	for i, t := range traits {
		v.tags[i] = Tag{columns.At(3 * i), columns.At(3*i + 1), columns.At(3*i + 2)}
		v.traits[i] = Traits{UPOS: uint8(t >> 16), Kin: uint16(t), Partial: t&partialBit != 0}
	}
	return v
}

// Write appends v to w.
func (v *Inventory) Write(w *flat.Writer) {
	scripts := make([]string, v.scripts.Len())
	for i := range scripts {
		scripts[i] = v.scripts.At(i)
	}
	writeInventory(w, v.tags, v.traits, scripts)
}

func writeInventory(w *flat.Writer, tags []Tag, traits []Traits, scripts []string) {
	columns, packed := make([]string, 0, 3*len(tags)), make([]uint32, len(tags))
	for i, t := range tags {
		columns = append(columns, t.UPOS, t.XPOS, t.Feats)
		packed[i] = uint32(traits[i].UPOS)<<16 | uint32(traits[i].Kin)
		if traits[i].Partial {
			packed[i] |= partialBit
		}
	}
	w.PutStrings(columns)
	flat.Put(w, packed)
	w.PutStrings(scripts)
}

// Tags returns the number of tags.
func (v *Inventory) Tags() int { return len(v.tags) }

// Tag returns a tag by its number.
func (v *Inventory) Tag(id uint16) Tag {
	if int(id) >= len(v.tags) {
		return Tag{UPOS: "X"}
	}
	return v.tags[id]
}

// Traits returns the traits of a tag.
func (v *Inventory) Traits(id uint16) Traits {
	if int(id) >= len(v.traits) {
		return Traits{}
	}
	return v.traits[id]
}

// Script returns a script by its number.
func (v *Inventory) Script(id uint32) editscript.Script {
	return editscript.Script(v.scripts.At(int(id)))
}

// An InventoryBuilder numbers tags and scripts as they come.
type InventoryBuilder struct {
	tags    numbering[partialTag]
	traits  []Traits
	upos    numbering[string]
	kins    numbering[string]
	scripts numbering[string]
}

type partialTag struct {
	Tag
	partial bool
}

// NewInventoryBuilder returns a builder that keeps the numbers of base, which
// may be nil.
func NewInventoryBuilder(base *Inventory) *InventoryBuilder {
	b := &InventoryBuilder{}
	b.Script("")
	if base != nil {
		for i, t := range base.tags {
			b.Tag(t, base.traits[i].Partial)
		}
		for i := range base.scripts.Len() {
			b.scripts.id(base.scripts.At(i))
		}
	}
	return b
}

// Tag returns the number of a tag. Of a partial tag only the UPOS is kept.
func (b *InventoryBuilder) Tag(t Tag, partial bool) uint16 {
	if partial {
		t = Tag{UPOS: t.UPOS}
	}
	id, ok := b.tags.ids[partialTag{t, partial}]
	if !ok {
		// A copy lets go of the line or file that the tag came in.
		t = Tag{strings.Clone(t.UPOS), strings.Clone(t.XPOS), strings.Clone(t.Feats)}
		id = b.tags.id(partialTag{t, partial})
		kin := t.UPOS
		for _, name := range kinFeatures[t.UPOS] {
			value, _ := conllu.Attribute(t.Feats, name)
			kin += "|" + value
		}
		b.traits = append(b.traits, Traits{UPOS: uint8(b.upos.id(t.UPOS)), Kin: uint16(b.kins.id(kin)), Partial: partial})
	}
	return uint16(id)
}

// Script returns the number of a script.
func (b *InventoryBuilder) Script(s editscript.Script) uint32 { return b.scripts.id(string(s)) }

// Inventory returns what has been numbered so far. It fails when there is more
// than an Analysis can refer to.
func (b *InventoryBuilder) Inventory() (*Inventory, error) {
	if n := len(b.tags.values); n > math.MaxUint16 {
		return nil, fmt.Errorf("the data has %d different tags; the limit is %d", n, math.MaxUint16)
	}
	if n := len(b.scripts.values); n > 1<<scriptBits {
		return nil, fmt.Errorf("the data has %d different edit scripts; the limit is %d", n, 1<<scriptBits)
	}
	tags := make([]Tag, len(b.tags.values))
	for i, t := range b.tags.values {
		tags[i] = t.Tag
	}
	var w flat.Writer
	writeInventory(&w, tags, b.traits, b.scripts.values)
	return ReadInventory(flat.NewReader(w.Bytes())), nil
}

// A numbering gives values the numbers 0, 1, 2 in the order that they come.
type numbering[T comparable] struct {
	ids    map[T]uint32
	values []T
}

func (n *numbering[T]) id(value T) uint32 {
	id, ok := n.ids[value]
	if !ok {
		if n.ids == nil {
			n.ids = map[T]uint32{}
		}
		id = uint32(len(n.values))
		n.ids[value] = id
		n.values = append(n.values, value)
	}
	return id
}
