package inflect

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/inflect"
	"github.com/stemma-nlp/stemma/inference/inflect/flect"
	"github.com/stemma-nlp/stemma/inference/inflect/tagset"
	"github.com/stemma-nlp/stemma/internal/linear"
)

// learnGrammar fills in's grammar. Each step needs the tags as the one before
// it describes them.
func learnGrammar(in *inflect.Inflector, lexemes []lexeme) {
	g := &in.Settings.Grammar
	g.Belonging, g.Telling = belonging(in, lexemes), telling(in, lexemes)
	in.SetDictionary(in.Dictionary)
	g.Cells, g.Kinds = cellUses(in, lexemes), kinds(in, lexemes)
	in.SetDictionary(in.Dictionary)
}

// belonging finds the features that keep one value in most paradigms. A
// treebank's errors and true homonyms make some vary, hence the lenient shares.
// Pronouns are too few to tell, and left out.
func belonging(in *inflect.Inflector, lexemes []lexeme) map[string][]string {
	type feature struct{ upos, name string }
	type tally struct{ lemmas, varying int }
	tallies := map[feature]tally{}
	for _, l := range lexemes {
		values := map[string][]string{}
		for _, c := range l.cells {
			for _, f := range in.Tags[c.Tag].Features {
				if tagset.MayBelong(f.Name) {
					values[f.Name] = append(values[f.Name], f.Value)
				}
			}
		}
		for name, list := range values {
			t := tallies[feature{l.upos, name}]
			// Nouns often go without a gender by oversight, but verbs without an
			// aspect by design.
			if len(list) < len(l.cells) && !tagset.SameForms(l.upos, "NOUN") && !l.cells[0].Listed {
				list = append(list, "")
			}
			if len(list) > 1 {
				t.lemmas++
			}
			if len(slices.Compact(list)) > 1 {
				t.varying++
			}
			tallies[feature{l.upos, name}] = t
		}
	}
	names := map[string][]string{}
	for f, t := range tallies {
		if isNoun := tagset.SameForms(f.upos, "NOUN"); isNoun && 4*t.varying <= 3*t.lemmas || !tagset.SameForms(f.upos, "PRON") && t.lemmas >= 10 && 3*t.varying < t.lemmas {
			names[f.upos] = append(names[f.upos], f.name)
			slices.Sort(names[f.upos])
		}
	}
	return names
}

// telling finds the XPOS that a lexicon gives to changed forms alone, where the
// same features with another XPOS are the lemma itself.
func telling(in *inflect.Inflector, lexemes []lexeme) []string {
	const often = 100
	beside, all := map[string]int{}, map[string]int{}
	for _, l := range lexemes {
		bare := slices.DeleteFunc(slices.Clone(l.cells), func(c analyze.Cell) bool { return !c.Listed || c.Script != "" })
		for _, c := range l.cells {
			t := &in.Tags[c.Tag]
			if !c.Listed {
				continue
			}
			if all[t.XPOS]++; c.Script != "" && slices.ContainsFunc(bare, func(b analyze.Cell) bool {
				other := &in.Tags[b.Tag]
				return other.XPOS != t.XPOS && other.Feats == t.Feats
			}) {
				beside[t.XPOS]++
			}
		}
	}
	maps.DeleteFunc(beside, func(xpos string, n int) bool { return n < often || 10*n < 9*all[xpos] })
	return slices.Sorted(maps.Keys(beside))
}

func cellUses(in *inflect.Inflector, lexemes []lexeme) map[linear.Feature]tagset.CellUse {
	uses, seen := map[linear.Feature]tagset.CellUse{}, map[linear.Feature]bool{}
	for _, l := range lexemes {
		clear(seen)
		for _, c := range l.cells {
			if key := in.Tags[c.Tag].Cell.Key; !seen[key] {
				use := uses[key]
				if use.Lemmas++; c.Listed {
					use.Listed++
				}
				uses[key], seen[key] = use, true
			}
		}
	}
	return uses
}

// kinds returns the kinds of lemma that are more than a slip of annotation.
func kinds(in *inflect.Inflector, lexemes []lexeme) []tagset.Kind {
	counts, ofPart := map[tagset.Kind]int{}, map[string]int{}
	for _, l := range lexemes {
		counts[in.KindOf(l.cells)]++
		ofPart[l.upos]++
	}
	maps.DeleteFunc(counts, func(k tagset.Kind, n int) bool { return n < 20 && 200*n < ofPart[k.UPOS] })
	return slices.SortedFunc(maps.Keys(counts), func(a, b tagset.Kind) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.UPOS, b.UPOS), cmp.Compare(a.Feats, b.Feats))
	})
}

// fitKinds trains the guesser of a lemma's part of speech, gender and the like.
func fitKinds(in *inflect.Inflector, lexemes []lexeme, seed uint64) linear.Model {
	const epochs = 3
	all := make([]int, len(in.Grammar.Kinds))
	for i := range all {
		all[i] = i
	}
	trainer := linear.NewTrainer(linear.Config{Bits: tableBits(len(lexemes), 4, 18)})
	var choice linear.Choice
	var head []analyze.Cell
	for _, i := range linear.Shuffled(len(lexemes), epochs, seed) {
		l := lexemes[i]
		if kind := in.KindNumber(l.cells); kind >= 0 {
			w := flect.Word{Lemma: l.key, Case: l.capitals()}
			w.Head, head = in.Head(head, l.key, func(string) bool { return true })
			in.Scripts.DescribeKinds(&choice, &w, all, in.KindNumber(head))
			trainer.Learn(&choice, kind)
		}
	}
	return trainer.Model()
}
