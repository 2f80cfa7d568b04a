package czech

import (
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
	train "github.com/stemma-nlp/stemma/internal/train/analyze"
	"github.com/stemma-nlp/stemma/internal/wordform"
	"github.com/stemma-nlp/stemma/morph"
)

// Repair brings, in place, the lemmas and parts of speech of the training
// files in line with the present release of the Czech Academic Corpus. Its
// train files were restored from an older one, and the legal treebank has its
// own habits.
func Repair(sentences []conllu.Sentence) {
	for _, s := range sentences {
		for i := range s.Words {
			w := &s.Words[i]
			switch {
			case wordform.ShapeOf(w.Form) == wordform.Number:
				w.UPOS, w.XPOS, w.Feats = "NUM", padTag("C="), "NumForm=Digit|NumType=Card"
			case strings.HasPrefix(w.XPOS, "X@") && w.UPOS == "PUNCT":
				w.XPOS = padTag("Z:")
			case strings.HasPrefix(w.XPOS, "X@"):
				// The legal treebank leaves its references to sections untagged.
				w.UPOS, w.XPOS = "", ""
			case w.Lemma == "sám" || w.Lemma == "samý":
				w.Lemma, w.UPOS = "samý", "DET"
			case w.Lemma == "všechen":
				w.Lemma, w.UPOS = "všechno", "PRON"
			case w.Lemma == "nízko" && w.UPOS == "PRON":
				w.Lemma = "jenž"
				if w.XPOS != "" {
					w.XPOS = "P9" + w.XPOS[2:]
				}
			}
		}
	}
}

// Conform gives, in place, each fully tagged word the lexicon's tag where the
// two differ only in what the training files lack: the variant and the lexical
// features. Other names get a NameType by rule, and the first word of a
// compound preposition its ExtPos.
func (x *Lexicon) Conform(sentences []conllu.Sentence) error {
	type reading struct{ form, lemma, upos, xpos string }
	words, isLemma := map[reading][]*conllu.Word{}, map[string]bool{}
	for _, s := range sentences {
		for i := range s.Words {
			w := &s.Words[i]
			if len(w.XPOS) != tagLength {
				continue
			}
			feats, err := morph.ParseFeatures(w.Feats)
			if err != nil {
				return err
			}
			if w.UPOS == "PROPN" && feats.Get("NameType") == "" {
				w.Feats = feats.With("NameType", x.nameType(w.Lemma, w.XPOS)).String()
			}
			if w.XPOS[variantAt] != '8' {
				r := reading{text.Key(w.Form), w.Lemma, w.UPOS, w.XPOS[:variantAt]}
				words[r], isLemma[w.Lemma] = append(words[r], w), true
			}
		}
	}
	err := x.Each(func(e train.Entry) {
		if !isLemma[e.Lemma] {
			return
		}
		r := reading{text.Key(e.Form), e.Lemma, e.Tag.UPOS, e.Tag.XPOS[:variantAt]}
		for _, w := range words[r] {
			w.XPOS, w.Feats = e.Tag.XPOS, e.Tag.Feats
		}
		delete(words, r)
	})
	markCompoundPrepositions(sentences)
	return err
}

// compoundPrepositions are the first two words of those that the treebank marks.
var compoundPrepositions = strings.Split("bez ohledu,na rozdíl,na základě,s ohledem,s přihlédnutím,s výjimkou,se zřetelem,"+
	"současně s,současně se,spolu s,spolu se,v důsledku,v průběhu,v případě,v rámci,v souladu,v souvislosti,v zájmu,ve prospěch,"+
	"ve shodě,ve spolupráci,ve srovnání,ve vztahu,vzhledem k,vzhledem ke,z důvodu,z hlediska,z titulu,za účelem,ze strany", ",")

func markCompoundPrepositions(sentences []conllu.Sentence) {
	for _, s := range sentences {
		for i := range len(s.Words) - 1 {
			w := &s.Words[i]
			if w.XPOS == "" || !slices.Contains(compoundPrepositions, text.Key(w.Form)+" "+s.Words[i+1].Form) {
				continue
			}
			if feats, err := morph.ParseFeatures(w.Feats); err == nil {
				w.Feats = feats.With("ExtPos", "ADP").String()
			}
		}
	}
}
