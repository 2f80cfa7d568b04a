package wordform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/editscript"
	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/trie"
)

// An Entry is one reading of one form.
type Entry struct {
	Form, Lemma string
	Tag         uint16
	// Counts add up over equal entries.
	Counts Counts
	// Frequency is that of the whole lexeme, where Counts do not give it.
	Frequency int
}

// A DictionaryBuilder collects entries, at about 40 bytes each besides the
// different words.
type DictionaryBuilder struct {
	inventory *InventoryBuilder
	words     numbering[string]
	rows      []row
	// last spares the work on an entry that has the words of the one before.
	last struct {
		form, lemma string
		row         row
	}
}

type row struct {
	form, lemma     uint32
	toLemma, toForm uint32
	counts          Counts
	tag             uint16
	casing          Casing
	magnitude       uint8
}

// NewDictionaryBuilder returns a builder that adds its scripts to inventory.
func NewDictionaryBuilder(inventory *InventoryBuilder) *DictionaryBuilder {
	return &DictionaryBuilder{inventory: inventory}
}

// Add adds an entry, whose form and lemma are in NFC and not empty.
func (b *DictionaryBuilder) Add(e Entry) {
	if e.Form != b.last.form || e.Lemma != b.last.lemma {
		form, lemma := text.Key(e.Form), text.Key(e.Lemma)
		r := row{form: b.word(form), lemma: b.word(lemma), casing: CasingOf(e.Lemma, lemma)}
		r.toForm = b.inventory.Script(editscript.Between(lemma, form))
		if r.casing == Spelled {
			lemma = e.Lemma
		}
		r.toLemma = b.inventory.Script(editscript.Between(form, lemma))
		b.last.form, b.last.lemma, b.last.row = e.Form, e.Lemma, r
	}
	r := b.last.row
	r.tag, r.counts, r.magnitude = e.Tag, e.Counts, uint8(Magnitude(e.Frequency))
	b.rows = append(b.rows, r)
}

func (b *DictionaryBuilder) word(key string) uint32 {
	if id, ok := b.words.ids[key]; ok {
		return id
	}
	return b.words.id(strings.Clone(key))
}

// Write appends the dictionary to w. The inventory must hold all its tags.
func (b *DictionaryBuilder) Write(w *flat.Writer) {
	words, sorted := trie.Build(slices.Clone(b.words.values))
	words.Write(w)
	order := make([]uint32, len(sorted))
	for i, word := range sorted {
		order[i] = b.words.ids[word]
	}
	b.writeForms(w, order)
	b.writeLemmas(w, order)
}

// groups calls visit for each word of order, with the rows that have it as
// their word, in the order that they were added.
func (b *DictionaryBuilder) groups(order []uint32, word func(*row) uint32, visit func(i int, rows []row)) {
	first, next := make([]uint32, len(order)), make([]uint32, len(b.rows))
	for i := len(b.rows) - 1; i >= 0; i-- {
		id := word(&b.rows[i])
		next[i], first[id] = first[id], uint32(i+1)
	}
	var rows []row
	for i, id := range order {
		rows = rows[:0]
		for at := first[id]; at != 0; at = next[at-1] {
			rows = append(rows, b.rows[at-1])
		}
		visit(i, rows)
	}
}

// addCounts adds counts to the item that has analysis, or appends one.
func addCounts(items []Item, analysis Analysis, counts Counts) []Item {
	for i, item := range items {
		if item.Analysis == analysis {
			old := Counts(item.Value)
			items[i].Value = uint32(NewCounts(old.Lower()+counts.Lower(), old.Capitalised()+counts.Capitalised()))
			return items
		}
	}
	return append(items, Item{analysis, uint32(counts)})
}

func byAnalysis(a, b Item) int { return cmp.Compare(a.Analysis, b.Analysis) }

func (b *DictionaryBuilder) writeForms(w *flat.Writer, order []uint32) {
	var classes TableBuilder
	var items []Item
	classOf := make([]uint32, len(order))
	b.groups(order, func(r *row) uint32 { return r.form }, func(i int, rows []row) {
		items = items[:0]
		for _, r := range rows {
			items = addCounts(items, NewAnalysis(r.tag, r.toLemma, r.casing), r.counts)
		}
		slices.SortFunc(items, byAnalysis)
		classOf[i] = classes.Add(items)
	})
	putPacked(w, classOf)
	classes.Write(w)
}

func (b *DictionaryBuilder) writeLemmas(w *flat.Writer, order []uint32) {
	var paradigms, lexemes TableBuilder
	var paradigmOf, lexemesOf []uint32
	var items []Item
	isLemma := make([]uint64, (len(order)+63)/64)
	before := make([]uint32, len(isLemma))
	b.groups(order, func(r *row) uint32 { return r.lemma }, func(i int, rows []row) {
		if i%64 == 0 {
			before[i/64] = uint32(len(paradigmOf))
		}
		if len(rows) == 0 {
			return
		}
		isLemma[i/64] |= 1 << (i % 64)
		items = items[:0]
		for _, r := range rows {
			if !b.inventory.traits[r.tag].Partial {
				items = addCounts(items, NewAnalysis(r.tag, r.toForm, r.casing), r.counts)
			}
		}
		paradigmOf = append(paradigmOf, paradigms.Add(items))
		lexemesOf = append(lexemesOf, lexemes.Add(b.summarise(items[:0], rows)))
	})
	flat.Put(w, isLemma)
	flat.Put(w, before)
	putPacked(w, paradigmOf)
	paradigms.Write(w)
	putPacked(w, lexemesOf)
	lexemes.Write(w)
}

// summarise appends what Dictionary.Lexemes says of the rows of a lemma.
func (b *DictionaryBuilder) summarise(items []Item, rows []row) []Item {
	traits := b.inventory.traits
	for _, r := range rows {
		i := slices.IndexFunc(items, func(item Item) bool {
			return traits[item.Analysis.Tag()] == traits[r.tag] && item.Analysis.Casing() == r.casing
		})
		if i < 0 {
			first := slices.Index(traits, traits[r.tag])
			i, items = len(items), append(items, Item{Analysis: NewAnalysis(uint16(first), 0, r.casing)})
		}
		items[i].Value = max(items[i].Value+uint32(r.counts.Total()), 1<<r.magnitude>>1)
	}
	for i := range items {
		items[i].Value = uint32(Magnitude(int(items[i].Value)))
	}
	slices.SortFunc(items, byAnalysis)
	return items
}
