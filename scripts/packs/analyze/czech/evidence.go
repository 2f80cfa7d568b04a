package czech

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/wordlist"
)

// Sources are what the lexicon grows from.
type Sources struct {
	// Treebank's words without an XPOS give only their lemma and UPOS.
	Treebank []conllu.Sentence
	// UniMorph has rows of lemma, form and bundle.
	UniMorph    [][]string
	Frequencies []wordlist.Frequency
	// Capitals counts, for the words of a corpus that do not start a sentence,
	// those in lower case and those with a capital.
	Capitals map[string][2]int
}

// A lexemeKey is a lemma's key and its UPOS, with PROPN counted as NOUN.
type lexemeKey struct{ lemma, upos string }

// An observation is what the treebank and UniMorph say of a lexeme.
type observation struct {
	// forms has the tags of each form, without negation, superlative and variant;
	// . stands for a position that is not known.
	forms map[string][]string
	// tokens counts those of the treebank, by the lemma as spelled and its UPOS.
	tokens map[[2]string]int
	// lexical counts the values of a verb's Aspect, or another word's VerbForm.
	lexical map[string]int
	// table has UniMorph's forms of a noun, by number and case.
	table map[string]string
}

type evidence struct {
	zipf     map[string]float32
	capitals map[string][2]int
	lexemes  map[lexemeKey]*observation
	// formCounts counts the treebank's tokens by key.
	formCounts map[string]int
}

var openClasses = []string{"NOUN", "ADJ", "VERB", "ADV"}

func isPlainWord(key string) bool {
	return strings.IndexFunc(key, func(r rune) bool { return !unicode.IsLower(r) || r > 'ž' }) < 0 && len(key) > 1
}

func gather(s Sources) *evidence {
	e := &evidence{zipf: make(map[string]float32, len(s.Frequencies)), capitals: s.Capitals, lexemes: map[lexemeKey]*observation{}, formCounts: map[string]int{}}
	for _, f := range s.Frequencies {
		e.zipf[f.Word] = f.Zipf
	}
	for _, sentence := range s.Treebank {
		for _, w := range sentence.Words {
			e.noteWord(w)
		}
	}
	for _, row := range s.UniMorph {
		e.noteUniMorph(row[0], row[1], strings.Split(row[2], ";"))
	}
	return e
}

func (e *evidence) observe(lemma, upos string) *observation {
	// The frequency list spells -ismus as most people do.
	if stem, ok := strings.CutSuffix(lemma, "izmus"); ok {
		lemma = stem + "ismus"
	}
	key := lexemeKey{text.Key(lemma), upos}
	if e.lexemes[key] == nil {
		e.lexemes[key] = &observation{forms: map[string][]string{}, tokens: map[[2]string]int{}, lexical: map[string]int{}, table: map[string]string{}}
	}
	return e.lexemes[key]
}

func (e *evidence) noteWord(w conllu.Word) {
	form, lemma, upos := text.Key(w.Form), text.Key(w.Lemma), strings.Replace(w.UPOS, "PROPN", "NOUN", 1)
	e.formCounts[form]++
	if !slices.Contains(openClasses, upos) || !isPlainWord(lemma) || text.CaseOf(w.Lemma) > text.Title {
		return
	}
	// Short passives are made from their verbs, and abbreviations not at all.
	if strings.HasPrefix(w.XPOS, "Vs") || strings.HasSuffix(w.XPOS, "8") || strings.HasPrefix(w.XPOS, "C") {
		return
	}
	o := e.observe(w.Lemma, upos)
	o.tokens[[2]string{w.Lemma, w.UPOS}]++
	for _, prefix := range []string{"nej", "ne"} {
		if upos != "NOUN" && strings.HasPrefix(form, prefix) && (!strings.HasPrefix(lemma, prefix) || strings.HasPrefix(form, prefix+prefix)) &&
			(prefix == "ne" || upos != "VERB") {
			form = form[len(prefix):]
		}
	}
	pattern := strings.Repeat(".", tagLength)
	if len(w.XPOS) == tagLength {
		pattern = w.XPOS[:5] + pattern[5:]
		name := "VerbForm"
		if upos == "VERB" {
			name = "Aspect"
		}
		// Only the words that were restored from UniMorph have these features.
		if _, restored := conllu.Attribute(w.Misc, "UM"); restored {
			value, _ := conllu.Attribute(w.Feats, name)
			o.lexical[value]++
		}
	}
	if !slices.Contains(o.forms[form], pattern) {
		o.forms[form] = append(o.forms[form], pattern)
	}
}

var (
	uniMorphClasses = map[string]string{"N": "NOUN", "ADJ": "ADJ", "V": "VERB"}
	uniMorphCases   = []string{"NOM", "GEN", "DAT", "ACC", "VOC", "ESS", "INS"}
)

func (e *evidence) noteUniMorph(lemma, form string, bundle []string) {
	upos, key := uniMorphClasses[bundle[0]], text.Key(form)
	if upos == "" || !isPlainWord(key) || !isPlainWord(text.Key(lemma)) || slices.Contains(bundle, "ANIM") || slices.Contains(bundle, "INAN") {
		return
	}
	o, pattern := e.observe(lemma, upos), strings.Repeat(".", tagLength)
	if len(o.tokens) == 0 {
		spelled := [2]string{lemma, upos}
		if upos == "NOUN" && lemma != text.Key(lemma) {
			spelled[1] = "PROPN"
		}
		o.tokens[spelled] = 0
	}
	if i := slices.IndexFunc(uniMorphCases, func(c string) bool { return slices.Contains(bundle, c) }); upos == "NOUN" && i >= 0 {
		place := "S" + string(rune('1'+i))
		if slices.Contains(bundle, "PL") {
			place = "P" + place[1:]
		}
		o.table[place], pattern = key, "NN."+place+pattern[5:]
	}
	o.forms[key] = append(o.forms[key], pattern)
}

// fits reports whether a tag matches a pattern of observation.forms.
func fits(tag, pattern string) bool {
	for i := range 5 {
		if pattern[i] != '.' && pattern[i] != tag[i] {
			return false
		}
	}
	return true
}

// inTreebank reports whether o, which may be nil, has tokens in the treebank.
func (o *observation) inTreebank() bool {
	return o != nil && slices.Max(slices.Collect(maps.Values(o.tokens))) > 0
}
