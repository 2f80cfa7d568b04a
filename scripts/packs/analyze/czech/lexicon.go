package czech

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/text"
	counting "github.com/stemma-nlp/stemma/internal/train"
	train "github.com/stemma-nlp/stemma/internal/train/analyze"
)

// closedFrequency stands for the frequency of a word of a closed class.
const closedFrequency = 100_000

// A Lexicon is the grown lexicon.
type Lexicon struct {
	*grower
	lexemes []lexeme
	// passives are the adjectives and nouns that verbs' passive participles make.
	passives map[string]bool
	tags     map[[3]string]analyze.Tag
}

// Grow returns the lexicon of the sources.
func Grow(s Sources) *Lexicon {
	x := &Lexicon{
		grower:   &grower{grammar: parseGrammar(), evidence: gather(s), byEnding: map[string][]match{}},
		passives: map[string]bool{}, tags: map[[3]string]analyze.Tag{},
	}
	isClosed, closedLemmas := map[string]bool{}, map[lexemeKey]bool{}
	x.eachClosed(func(e train.Entry) { isClosed[e.Form], closedLemmas[lexemeKey{e.Lemma, e.Tag.UPOS}] = true, true })
	words := make([]string, len(s.Frequencies))
	for i, f := range s.Frequencies {
		words[i] = f.Word
	}
	x.lexemes = slices.DeleteFunc(x.grow(words, isClosed), func(l lexeme) bool {
		return closedLemmas[lexemeKey{l.spelled, l.upos}] || l.upos == "VERB" && closedLemmas[lexemeKey{l.spelled, "AUX"}] ||
			l.upos == "ADJ" && closedLemmas[lexemeKey{l.spelled, "DET"}]
	})
	for _, l := range x.lexemes {
		for _, stem := range l.passives {
			long, _ := x.rules["long"].rewrite(stem)
			x.passives[long], x.passives[stem+"í"], x.passives[strings.TrimSuffix(long, "ý")+"í"] = true, true, true
		}
	}
	return x
}

// Each calls add for each entry.
func (x *Lexicon) Each(add func(train.Entry)) error {
	x.eachClosed(add)
	for i := range x.lexemes {
		x.eachForm(&x.lexemes[i], add)
	}
	return nil
}

func (x *Lexicon) tag(upos, xpos, lexical string) analyze.Tag {
	key := [3]string{upos, xpos, lexical}
	tag, ok := x.tags[key]
	if !ok {
		tag = analyze.Tag{UPOS: upos, XPOS: xpos, Feats: featsOf(upos, xpos, lexical)}
		x.tags[key] = tag
	}
	return tag
}

// The positions of a tag that prefixes and variants change.
const (
	degreeAt   = 9
	negationAt = 10
	variantAt  = 14
)

func with(tag string, at int, value byte) string {
	if tag[at] == value {
		return tag
	}
	return tag[:at] + string(rune(value)) + tag[at+1:]
}

func (x *Lexicon) isAttested(form string) bool { return x.zipf[form] > 0 || x.formCounts[form] > 0 }

// negates reports whether a lexeme has forms with ne-. A verb has all or none.
func (x *Lexicon) negates(l *lexeme, degree byte) bool {
	if l.paradigm.upos == "NOUN" || x.evidence.lexemes[lexemeKey{"ne" + l.lemma, l.paradigm.upos}].inTreebank() {
		return false
	}
	return slices.ContainsFunc(l.forms, func(f form) bool { return f.tags[0][degreeAt] == degree && x.isAttested("ne"+f.text) })
}

func (x *Lexicon) eachForm(l *lexeme, add func(train.Entry)) {
	lexical, frequency := x.lexicalFeats(l), l.frequency()
	negates := map[byte]bool{'-': x.negates(l, '-'), '1': x.negates(l, '1'), '2': x.negates(l, '2')}
	for _, f := range x.cells(l) {
		lemma, upos, degree := l.spelled, l.upos, f.tags[0][degreeAt]
		if strings.HasPrefix(f.tags[0], "Vs") {
			stem := l.passives[slices.IndexFunc(l.passives, func(stem string) bool { return strings.HasPrefix(f.text, stem) })]
			lemma, _ = x.rules["long"].rewrite(stem)
			upos = "ADJ"
		}
		emit := func(prefix string, degree, negation byte) {
			for _, tag := range f.tags {
				if tag = with(with(tag, degreeAt, degree), variantAt, f.variant); negation != 0 {
					tag = with(tag, negationAt, negation)
				}
				add(train.Entry{Form: text.MatchCase(l.spelled, prefix+f.text), Lemma: lemma, Tag: x.tag(upos, tag, lexical), Frequency: frequency})
			}
		}
		emit("", degree, 0)
		if degree == '2' {
			emit("nej", '3', 0)
		}
		if negates[degree] && f.tags[0][negationAt] == 'A' {
			emit("ne", degree, 'N')
			if degree == '2' {
				emit("nejne", '3', 'N')
			}
		}
	}
}

// cells returns the forms of l, with UniMorph's where it has one that is
// attested and that the paradigm lacks.
func (x *Lexicon) cells(l *lexeme) (forms []form) {
	number := x.onlyNumber(l)
	for _, f := range l.forms {
		place := f.tags[0][3:5]
		if number != 0 && place[0] != number {
			continue
		}
		if l.upos == "PROPN" && (place == "P1" || place == "P5") && f.tags[0][2] == 'M' && x.nameType(l.spelled, f.tags[0]) != "Nat" {
			// The names of people take -ové where common nouns take -i.
			if i := slices.IndexFunc(l.forms, func(g form) bool { return strings.HasSuffix(g.text, "ovi") }); i >= 0 {
				f.text, f.variant = strings.TrimSuffix(l.forms[i].text, "i")+"é", '-'
			}
		}
		if l.seen != nil && l.paradigm.id >= 0 {
			listed := l.seen.table[place]
			if x.zipf[listed] > 0 && !slices.ContainsFunc(l.forms, func(g form) bool { return g.place == f.place && g.text == listed }) {
				if len(forms) == 0 || forms[len(forms)-1].place != f.place {
					forms = append(forms, form{text: listed, tags: f.tags, place: f.place, variant: '-'})
				}
				if f.zipf == 0 {
					continue
				}
			}
		}
		forms = append(forms, f)
	}
	return forms
}

// onlyNumber returns S or P for the name of a place, which has one number, and
// else 0. Its locative tells Pardubice from Roudnice.
func (x *Lexicon) onlyNumber(l *lexeme) byte {
	first := l.forms[0].tags[0]
	if l.upos != "PROPN" || first[2] == 'M' || first[3] == 'P' || x.nameType(l.spelled, first) != "Geo" {
		return 0
	}
	in := func(place string) form {
		if i := slices.IndexFunc(l.forms, func(f form) bool { return f.tags[0][3:5] == place }); i >= 0 {
			return l.forms[i]
		}
		return form{}
	}
	if in("P1").text == l.lemma && in("P6").zipf > in("S6").zipf {
		return 'P'
	}
	return 'S'
}

func (g *grammar) nameType(lemma, xpos string) string {
	stems := []string{lemma}
	if strings.HasPrefix(xpos, "AU") {
		stem, _ := lastLetters(lemma, 2)
		start, last := lastLetters(stem, 1)
		stems = []string{stem, stem + "a", start + "e" + last}
	}
	for _, stem := range stems {
		if nameType := g.nameTypes[stem]; nameType != "" {
			return nameType
		}
	}
	nameType, _ := g.rules["name"].rewrite(lemma + "/" + xpos)
	return nameType
}

// lexicalFeats returns the features that a lexeme has beyond those of its tags.
func (x *Lexicon) lexicalFeats(l *lexeme) string {
	first := l.forms[0].tags[0]
	var value string
	var known bool
	if l.seen != nil {
		value, known = counting.Mode(l.seen.lexical), len(l.seen.lexical) > 0
	}
	switch derived := known && value != "" || !known && x.passives[strings.TrimPrefix(l.lemma, "ne")] || !known && x.passives[l.lemma]; {
	case l.upos == "VERB":
		if !known && (l.paradigm.id >= 0 || strings.HasSuffix(l.lemma, "ovat")) {
			value, _ = x.rules["aspect"].rewrite(l.lemma)
		}
		if value != "" {
			return "Aspect=" + value
		}
	case l.upos == "PROPN" || first[:2] == "AU" && l.spelled != l.lemma:
		return "NameType=" + x.nameType(l.spelled, first)
	case derived && first[:3] == "NNN":
		return "VerbForm=Vnoun"
	case derived && first[:2] == "AA" && strings.HasSuffix(l.lemma, "ý"):
		return "VerbForm=Part|Voice=Pass"
	}
	return ""
}

// eachClosed calls add for each entry of closed.txt.
func (x *Lexicon) eachClosed(add func(train.Entry)) {
	for _, f := range x.closed {
		lexical := strings.Trim(f[3], "_")
		if f[0] == "plain" {
			for _, word := range f[4:] {
				form, lemma, _ := strings.Cut(word, ":")
				if !isPlainWord(text.Key(form)) {
					form, lemma = word, ""
				}
				add(train.Entry{Form: form, Lemma: cmp.Or(lemma, form), Tag: x.tag(f[1], padTag(f[2]), lexical), Frequency: closedFrequency})
			}
			continue
		}
		p := x.parseParadigm(-1, f[1], append([]string{f[2], "$"}, f[4:]...))
		for lemma := range strings.SplitSeq(f[1], ",") {
			base, end, _ := strings.Cut(lemma, "+")
			stem, _ := lastLetters(base, 1)
			h, _ := x.hypothesis(base, stem, p)
			for _, form := range h.forms {
				for _, tag := range form.tags {
					e := train.Entry{Form: form.text + end, Lemma: base + end, Tag: x.tag(f[2], with(tag, variantAt, form.variant), lexical), Frequency: closedFrequency}
					add(e)
					// The present of být has its own negative forms.
					if tag[0] == 'V' && tag[negationAt] == 'A' && tag[8] != 'P' && tag[1] != 'f' {
						e.Form, e.Tag = "ne"+e.Form, x.tag(f[2], with(tag, negationAt, 'N'), lexical)
						add(e)
					}
				}
			}
		}
	}
}
