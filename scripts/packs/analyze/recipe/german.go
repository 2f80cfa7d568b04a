package recipe

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
	train "github.com/stemma-nlp/stemma/internal/train/analyze"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/scripts/dataset"
)

//go:embed german.txt
var germanClosed string

func loadGerman(f *folder) Input {
	tagged, partial, chat := f.treebank("de_gsd/train"), f.treebank("de_gsd/train-lemma-upos"), f.treebank("de_empirist/train")
	g := &german{zipfs: f.zipfs(), genders: map[string]string{}, isName: map[string]bool{}, isLemma: map[string]bool{}, isTagged: map[string]bool{}}
	g.readMorphy(f.rows("inflection/german_morphy/tagsets.tsv.gz"), f.rows("inflection/german_morphy/forms.tsv.xz"))
	g.uniMorph = f.rows("inflection/unimorph/deu.tsv.gz")
	g.conform(tagged)
	for _, s := range partial {
		if w := &s.Words[0]; w.Lemma == "Sie" {
			w.Lemma = "sie"
		}
	}
	for _, s := range chat {
		for i := range s.Words {
			// Of this corpus's conventions only those for open classes are GSD's.
			if w := &s.Words[i]; !slices.Contains([]string{"NOUN", "PROPN", "VERB", "ADJ", "INTJ"}, w.UPOS) {
				w.UPOS = ""
			}
			s.Words[i].XPOS = ""
		}
	}
	return Input{
		Data: train.Data{
			Sentences: slices.Concat(tagged, partial, chat),
			Lexicons:  []train.Lexicon{closedClasses(germanClosed), g.eachMorphy, g.eachUniMorph},
		},
		Config:  train.Config{MaxRanked: 30_000, Respellings: [][2]string{{"ss", "ß"}, {"ß", "ss"}, {"ae", "ä"}, {"oe", "ö"}, {"ue", "ü"}}},
		Credits: []morph.Credit{dataset.GermanGSD, dataset.GermanEmpiriST, dataset.Morphy, dataset.UniMorph, dataset.Wordfreq, dataset.Corpora, dataset.ModelLabelled},
	}
}

type german struct {
	zipfs
	// morphy has rows of lemma, form and the number of a tag set.
	morphy, uniMorph [][]string
	tagSets          map[string][]analyze.Tag
	// genders has the gender of each common noun's key.
	genders                   map[string]string
	isName, isLemma, isTagged map[string]bool
}

var morphyFeats = map[string]string{
	"NOM": "Case=Nom", "GEN": "Case=Gen", "DAT": "Case=Dat", "AKK": "Case=Acc", "SIN": "Number=Sing", "PLU": "Number=Plur",
	"MAS": "Gender=Masc", "FEM": "Gender=Fem", "NEU": "Gender=Neut", "GRU": "Degree=Pos", "KOM": "Degree=Cmp", "SUP": "Degree=Sup",
	"1": "Person=1", "2": "Person=2", "3": "Person=3", "PRÄ": "Mood=Ind|Tense=Pres|VerbForm=Fin", "PRT": "Mood=Ind|Tense=Past|VerbForm=Fin",
	"KJ1": "Mood=Sub|Tense=Pres|VerbForm=Fin", "KJ2": "Mood=Sub|Tense=Past|VerbForm=Fin", "IMP": "Mood=Imp|VerbForm=Fin",
}

// featsOf returns the features of the parts of a tag, by a table.
func featsOf(table map[string]string, parts []string) string {
	var feats morph.Features
	for _, part := range parts {
		for feature := range strings.SplitSeq(table[part], "|") {
			if name, value, ok := strings.Cut(feature, "="); ok {
				feats = feats.With(name, value)
			}
		}
	}
	return feats.String()
}

// morphyTags returns GSD's tags for one of Morphy's. Articles and pronouns get
// none, as german.txt has them.
func morphyTags(tag string) []analyze.Tag {
	parts := strings.Split(tag, ":")
	has, feats := func(part string) bool { return slices.Contains(parts[1:], part) }, featsOf(morphyFeats, parts[1:])
	one := func(upos, xpos, feats string) []analyze.Tag {
		return []analyze.Tag{{UPOS: upos, XPOS: xpos, Feats: feats}}
	}
	switch class := parts[0]; {
	case class == "SUB" && feats != "":
		return one("NOUN", "NN", feats)
	case class == "EIG" && feats != "":
		return one("PROPN", "NE", feats)
	case (class == "ADJ" || class == "PA1" || class == "PA2") && has("PRD"):
		return one("ADJ", "ADJD", feats)
	case (class == "ADJ" || class == "PA1" || class == "PA2") && strings.Contains(feats, "Case"):
		return one("ADJ", "ADJA", feats)
	case class == "ADV" && has("INR"):
		return one("ADV", "PWAV", "PronType=Int")
	case class == "ADV":
		return one("ADV", "ADV", "")
	case class == "PRP" && !has("ART"):
		return one("ADP", "APPR", "")
	case class == "KON" && has("UNT"):
		return one("SCONJ", "KOUS", "")
	case class == "ZAL":
		return one("NUM", "CARD", "NumType=Card")
	case class == "INJ":
		return one("INTJ", "ITJ", "")
	case class != "VER" || has("PA1"):
		return nil
	}
	form := "FIN"
	switch {
	case has("INF"):
		form, feats = "INF", "VerbForm=Inf"
	case has("EIZ"):
		form, feats = "IZU", "VerbForm=Inf"
	case has("PA2"):
		form, feats = "PP", "VerbForm=Part"
	case has("IMP"):
		form = "IMP"
	}
	switch {
	case has("AUX"):
		return append(one("AUX", "VA"+form, feats), one("VERB", "VA"+form, feats)...)
	case has("MOD"):
		return append(one("AUX", "VM"+form, feats), one("VERB", "VM"+form, feats)...)
	}
	return one("VERB", "VV"+form, feats)
}

func (g *german) readMorphy(tagSets, forms [][]string) {
	g.morphy, g.tagSets = forms, map[string][]analyze.Tag{}
	for _, row := range tagSets {
		var tags []analyze.Tag
		for tag := range strings.FieldsSeq(row[1]) {
			tags = append(tags, morphyTags(tag)...)
		}
		slices.SortFunc(tags, func(a, b analyze.Tag) int {
			return cmp.Or(cmp.Compare(a.UPOS, b.UPOS), cmp.Compare(a.XPOS, b.XPOS), cmp.Compare(a.Feats, b.Feats))
		})
		g.tagSets[row[0]] = slices.Compact(tags)
	}
	for _, row := range forms {
		g.isLemma[row[0]] = true
		for _, tag := range g.tagSets[row[2]] {
			if gender, ok := conllu.Attribute(tag.Feats, "Gender"); ok && tag.UPOS == "NOUN" {
				g.genders[text.Key(row[0])] = gender
			}
			g.isName[row[0]] = g.isName[row[0]] || tag.UPOS == "PROPN"
		}
	}
}

// headGender returns the gender of the longest common noun that a lemma ends in.
func (g *german) headGender(lemma string) (gender string) {
	const minModifierBytes, minHeadBytes = 3, 4
	key := text.Key(lemma)
	gender = g.genders[key]
	for at := minModifierBytes; gender == "" && at <= len(key)-minHeadBytes; at++ {
		gender = g.genders[key[at:]]
	}
	return gender
}

// conform brings the train file, whose tags were restored by rule, closer to
// GSD itself: there, for one, a name that is a common noun has XPOS NN.
func (g *german) conform(sentences []conllu.Sentence) {
	for _, s := range sentences {
		for i := range s.Words {
			w := &s.Words[i]
			g.isTagged[text.Key(w.Form)] = true
			switch {
			case w.UPOS == "PROPN" && w.XPOS == "NE" && w.Feats != "" && !g.isName[w.Lemma] && g.headGender(w.Lemma) != "":
				w.XPOS = "NN"
			case w.Lemma == "als" && w.UPOS == "ADP":
				w.XPOS = "KOKOM"
			case w.XPOS == "PTKZU" && i+1 < len(s.Words) && !strings.HasPrefix(s.Words[i+1].XPOS, "V") && s.Words[i+1].XPOS != "ADJA":
				w.XPOS = "PTKA"
			case w.Lemma == "Sie" && w.XPOS == "PPER" && (i == 0 || s.Words[i-1].UPOS == "PUNCT"):
				w.Lemma = "sie"
			case w.Lemma == "Sie" && w.XPOS == "PPER":
				value, _ := conllu.Attribute(w.Feats, "Case")
				w.Feats = "Case=" + cmp.Or(value, "Nom") + "|Person=2|Polite=Form|PronType=Prs"
			}
		}
	}
}

// section names the part of a lemma's entries that stands or falls together.
func section(tag analyze.Tag) string {
	if degree, _ := conllu.Attribute(tag.Feats, "Degree"); degree != "" && degree != "Pos" {
		return "ADJ compared"
	}
	return tag.UPOS
}

// eachMorphy leaves out the adjectives and comparisons that Morphy made by rule
// and the frequency list knows nothing of.
func (g *german) eachMorphy(add func(train.Entry)) error {
	sections := map[string][]train.Entry{}
	for i, row := range g.morphy {
		for _, tag := range g.tagSets[row[2]] {
			// The treebank knows better how it tags the small words that it has.
			isSmall := tag.Feats == "" || tag.XPOS == "PWAV"
			isMisplaced := strings.HasPrefix(tag.XPOS, "V") && row[1] != text.Key(row[1])
			if !isMisplaced && !strings.Contains(row[0]+row[1], " ") && (!isSmall || !g.isTagged[text.Key(row[1])]) {
				sections[section(tag)] = append(sections[section(tag)], train.Entry{Form: row[1], Lemma: row[0], Tag: tag})
			}
			if row[0] == "werden" && tag.UPOS == "AUX" && row[1] != "geworden" && tag.XPOS != "VAIMP" {
				tag.Feats += "|Voice=Pass"
				sections["AUX"] = append(sections["AUX"], train.Entry{Form: row[1], Lemma: row[0], Tag: tag})
			}
		}
		if i+1 < len(g.morphy) && g.morphy[i+1][0] == row[0] {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(sections)) {
			entries := sections[name]
			// Of two variants, the commoner comes first, unless it owes that to other cells.
			slices.SortStableFunc(entries, func(a, b train.Entry) int { return cmp.Compare(g.of(b.Form), g.of(a.Form)) })
			entries = marginalLast(entries)
			if !strings.HasPrefix(name, "ADJ") || g.of(entries[0].Form) > 0 {
				g.addLexeme(add, byTag(entries), 1)
			}
		}
		clear(sections)
	}
	return nil
}

// marginalLast moves to the end the dative in -e (dem Hause) and the genitive
// that lacks the -s of another (des Gedanken).
func marginalLast(entries []train.Entry) []train.Entry {
	var usual, marginal []train.Entry
	for _, e := range entries {
		isSingular := strings.HasSuffix(e.Tag.Feats, "Number=Sing") && e.Tag.UPOS != "ADJ"
		if isSingular && (strings.HasPrefix(e.Tag.Feats, "Case=Dat") && e.Form == e.Lemma+"e" || strings.HasPrefix(e.Tag.Feats, "Case=Gen") &&
			slices.ContainsFunc(entries, func(other train.Entry) bool { return other.Tag == e.Tag && other.Form == e.Form+"s" })) {
			marginal = append(marginal, e)
		} else {
			usual = append(usual, e)
		}
	}
	return append(usual, marginal...)
}

// byTag sorts entries by tag and keeps the order of variants, so that lemmas
// which inflect alike have equal paradigms.
func byTag(entries []train.Entry) []train.Entry {
	slices.SortStableFunc(entries, func(a, b train.Entry) int {
		return cmp.Or(strings.Compare(a.Tag.XPOS, b.Tag.XPOS), strings.Compare(a.Tag.Feats, b.Tag.Feats))
	})
	return entries
}

var uniMorphFeats = map[string]string{
	"NOM": "Case=Nom", "GEN": "Case=Gen", "DAT": "Case=Dat", "ACC": "Case=Acc", "SG": "Number=Sing", "PL": "Number=Plur",
	"Masc": "Gender=Masc", "Fem": "Gender=Fem", "Neut": "Gender=Neut",
}

// eachUniMorph adds the nouns that Morphy lacks. UniMorph gives no gender, so
// they must end in a noun that Morphy has.
func (g *german) eachUniMorph(add func(train.Entry)) error {
	nouns := map[string][]train.Entry{}
	for _, row := range g.uniMorph {
		if lemma, form := row[0], row[1]; strings.HasPrefix(row[2], "N;") && !g.isLemma[lemma] && !strings.Contains(lemma+form, " ") && text.CaseOf(lemma) == text.Title {
			if gender := g.headGender(lemma); gender != "" {
				feats := featsOf(uniMorphFeats, append(strings.Split(row[2], ";"), gender))
				nouns[lemma] = append(nouns[lemma], train.Entry{Form: form, Lemma: lemma, Tag: analyze.Tag{UPOS: "NOUN", XPOS: "NN", Feats: feats}})
			}
		}
	}
	for _, lemma := range slices.Sorted(maps.Keys(nouns)) {
		g.addLexeme(add, byTag(nouns[lemma]), 1)
	}
	return nil
}
