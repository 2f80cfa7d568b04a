package recipe

import (
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/text"
	train "github.com/stemma-nlp/stemma/internal/train/analyze"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/scripts/dataset"
)

//go:embed english.txt
var englishClosed string

func loadEnglish(f *folder) Input {
	sentences := f.treebank("en_ewt/train")
	e := &english{zipfs: f.zipfs(), words: map[string]*englishWord{}, levels: map[string]int{}}
	for _, s := range sentences {
		for _, w := range s.Words {
			if !strings.Contains(w.Feats, "Typo") {
				e.word(w.Lemma).tokens[w.UPOS]++
			}
		}
	}
	for _, row := range f.rows("derivation/oewn-en/lemmas.tsv.gz") {
		if senses, err := strconv.Atoi(row[2]); err == nil {
			e.word(row[0]).senses[wordNetClasses[row[1]]] = senses
		}
	}
	for _, row := range f.rows("frequency/scowl-en/words.tsv.gz") {
		e.levels[row[0]], _ = strconv.Atoi(row[1])
		if row[3] == "upper" || row[3] == "proper-names" {
			e.word(row[0]).isName = true
		} else if noun, ok := strings.CutSuffix(row[0], "'s"); ok {
			e.word(noun).hasPossessive = true
		}
	}
	f.eachLine("inflection/agid/infl.txt.gz", e.readAGID)
	e.readUniMorph(f.rows("inflection/unimorph/eng.tsv.gz"))
	return Input{
		Data:    train.Data{Sentences: sentences, Lexicons: []train.Lexicon{closedClasses(englishClosed), e.each}},
		Config:  train.Config{MaxRanked: 40_000},
		Credits: []morph.Credit{dataset.EnglishEWT, dataset.AGID, dataset.OEWN, dataset.UniMorph, dataset.SCOWL, dataset.Wordfreq, dataset.Corpora, dataset.ModelLabelled},
	}
}

var (
	wordNetClasses = map[string]string{"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
	agidClasses    = map[byte]string{'N': "NOUN", 'V': "VERB", 'A': "ADJ"}
)

type english struct {
	zipfs
	words map[string]*englishWord
	// levels are SCOWL's: 10 for the commonest words, 80 for the rarest.
	levels map[string]int
}

// An englishWord is what the sources say of a lemma, by UPOS.
type englishWord struct {
	tokens, senses map[string]int
	// slots are AGID's, each with its variants.
	slots map[string][][]string
	// isName and hasPossessive are what SCOWL says.
	isName, hasPossessive bool
}

func (e *english) word(lemma string) *englishWord {
	if e.words[lemma] == nil {
		e.words[lemma] = &englishWord{tokens: map[string]int{}, senses: map[string]int{}, slots: map[string][][]string{}}
	}
	return e.words[lemma]
}

// readAGID reads a line such as "dream V: dreamed, dreamt 1 | dreaming | dreams".
// It drops the forms marked as doubtful or archaic.
func (e *english) readAGID(line string) {
	head, rest, _ := strings.Cut(line, ": ")
	lemma, class, _ := strings.Cut(head, " ")
	var slots [][]string
	for slot := range strings.SplitSeq(rest, " | ") {
		var forms []string
		for variant := range strings.SplitSeq(slot, ", ") {
			fields := strings.Fields(variant)
			form := strings.TrimRight(fields[0], "~<!?")
			isArchaic := len(fields) > 1 && fields[1][0] == '2'
			if !isArchaic && (form == fields[0] || len(forms) == 0 && e.of(form) > 2 && e.levels[form] > 0) {
				forms = append(forms, form)
			}
		}
		slots = append(slots, forms)
	}
	upos := agidClasses[class[0]]
	if upos == "VERB" && len(slots) == 3 {
		slots = slices.Insert(slots, 0, slots[0])
	}
	e.word(lemma).slots[upos] = slots
}

// readUniMorph adds the verbs that AGID lacks.
func (e *english) readUniMorph(rows [][]string) {
	order := []string{"V;PST", "V;V.PTCP;PST", "V;V.PTCP;PRS", "V;3;SG;PRS"}
	verbs := map[string][][]string{}
	for _, row := range rows {
		if slot := slices.Index(order, row[2]); slot >= 0 {
			if verbs[row[0]] == nil {
				verbs[row[0]] = make([][]string, len(order))
			}
			verbs[row[0]][slot] = append(verbs[row[0]][slot], row[1])
		}
	}
	for lemma, slots := range verbs {
		if w := e.word(lemma); w.slots["VERB"] == nil {
			w.slots["VERB"] = slots
		}
	}
}

func tagsOf(upos string, specs ...string) (tags []analyze.Tag) {
	for _, spec := range specs {
		xpos, feats, _ := strings.Cut(spec, " ")
		tags = append(tags, analyze.Tag{UPOS: upos, XPOS: xpos, Feats: feats})
	}
	return tags
}

func finite(xpos, tense string, persons ...string) (tags []analyze.Tag) {
	for _, p := range persons {
		tags = append(tags, tagsOf("VERB", xpos+" Mood=Ind|Number="+p[1:]+"|Person="+p[:1]+"|Tense="+tense+"|VerbForm=Fin")...)
	}
	return tags
}

// englishTags are, by UPOS, the tags of the lemma and then of each slot.
var englishTags = map[string][][]analyze.Tag{
	"NOUN":  {tagsOf("NOUN", "NN Number=Sing"), tagsOf("NOUN", "NNS Number=Plur")},
	"PROPN": {tagsOf("PROPN", "NNP Number=Sing"), tagsOf("PROPN", "NNPS Number=Plur")},
	"ADJ":   {tagsOf("ADJ", "JJ Degree=Pos"), tagsOf("ADJ", "JJR Degree=Cmp"), tagsOf("ADJ", "JJS Degree=Sup")},
	"ADV":   {tagsOf("ADV", "RB"), tagsOf("ADV", "RBR Degree=Cmp"), tagsOf("ADV", "RBS Degree=Sup")},
	"VERB": {
		append(tagsOf("VERB", "VB VerbForm=Inf", "VB Mood=Imp|VerbForm=Fin"), finite("VBP", "Pres", "1Sing", "2Sing", "1Plur", "3Plur")...),
		finite("VBD", "Past", "1Sing", "2Sing", "3Sing", "1Plur", "3Plur"),
		tagsOf("VERB", "VBN Tense=Past|VerbForm=Part", "VBN Tense=Past|VerbForm=Part|Voice=Pass"),
		tagsOf("VERB", "VBG Tense=Pres|VerbForm=Part", "VBG VerbForm=Ger"),
		finite("VBZ", "Pres", "3Sing"),
	},
}

const (
	// commonLevel is the SCOWL level of a usual spelling dictionary.
	commonLevel = 60
	// A comparative further below its adjective on the Zipf scale is not in use.
	rareFormGap = 3
)

func (e *english) isCommon(form string) bool {
	return e.levels[form] > 0 && e.levels[form] <= commonLevel
}

// isFunctionWord reports whether the treebank has a lemma mostly in closed
// classes. WordNet's senses of those (a, in, will) would only mislead.
func (w *englishWord) isFunctionWord() bool {
	balance := 0
	for upos, n := range w.tokens {
		if englishTags[upos] != nil {
			n = -n
		}
		balance += n
	}
	return balance > 0
}

// is decides whether a lemma belongs to a class. AGID alone is not trusted, as
// it gives nearly any word a plural.
func (e *english) is(lemma, upos string) bool {
	w, isLower := e.words[lemma], text.CaseOf(lemma) == text.Lower
	slots := w.slots[upos]
	switch {
	case upos == "PROPN":
		singular := e.words[strings.TrimSuffix(lemma, "s")]
		isPlural := singular != w && singular != nil && singular.senses["ADJ"] > 0
		return !isLower && !isPlural && (w.isName || w.senses["NOUN"] > 0) && (e.of(lemma) > 2 || e.isCommon(lemma))
	case !isLower && upos != "ADJ", upos == "VERB" && len(slots) != 4, e.of(lemma) == 0 && !e.isCommon(lemma):
		return false
	case w.isFunctionWord():
		return w.tokens[upos] > 2 && upos != "ADV" && upos != "ADJ"
	case w.senses[upos] > 0 || w.tokens[upos] > 1:
		return true
	case upos == "VERB":
		return len(slots[0]) > 0 && len(slots[2]) > 0 && min(e.of(slots[0][0]), e.of(slots[2][0])) > 1.8
	case upos == "NOUN" && w.hasPossessive && len(w.senses) == 0 && len(w.tokens) == 0:
		return e.isCommon(lemma) && e.isCommon(lemma+"s")
	case upos == "NOUN":
		return len(w.senses) == 0 && len(slots) > 0 && len(slots[0]) > 0 && e.isCommon(lemma) && e.isCommon(slots[0][0]) && w.slots["VERB"] == nil
	}
	return false
}

func (e *english) each(add func(train.Entry)) error {
	for _, lemma := range slices.Sorted(maps.Keys(e.words)) {
		if len(lemma) < 2 || strings.ContainsAny(lemma, " '0123456789") {
			continue
		}
		w, senses := e.words[lemma], 1
		for _, n := range w.senses {
			senses += n
		}
		for _, upos := range slices.Sorted(maps.Keys(englishTags)) {
			if e.is(lemma, upos) {
				e.addLexeme(add, e.entries(lemma, upos), float64(1+w.senses[upos])/float64(senses))
			}
		}
	}
	return nil
}

func (e *english) entries(lemma, upos string) (entries []train.Entry) {
	w, tags := e.words[lemma], englishTags[upos]
	slots := w.slots[strings.NewReplacer("PROPN", "NOUN", "ADV", "ADJ").Replace(upos)]
	if upos == "NOUN" && slots == nil && !strings.HasSuffix(lemma, "s") && e.of(lemma+"s") > 0 {
		// AGID lacks recent nouns, and those with accents.
		slots = [][]string{{lemma + "s"}}
	}
	for i, forms := range append([][]string{{lemma}}, slots[:min(len(slots), len(tags)-1)]...) {
		for _, form := range forms {
			// Nouns and verbs get all their forms, the others those in use.
			if i > 0 && upos != "NOUN" && upos != "VERB" && (e.of(form) < max(e.of(lemma)-rareFormGap, 1) || e.levels[form] == 0) {
				continue
			}
			for _, tag := range tags[i] {
				entries = append(entries, train.Entry{Form: form, Lemma: lemma, Tag: tag})
			}
		}
	}
	// The treebank gives a degree to just the adverbs that have the others.
	if upos == "ADV" && len(entries) > 1 {
		entries[0].Tag.Feats = "Degree=Pos"
	}
	return entries
}
