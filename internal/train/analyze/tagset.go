package analyze

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/train"
	"github.com/stemma-nlp/stemma/morph"
)

// A tagset knows how the columns of a treebank's tags go together.
type tagset struct {
	// profiles describe the words that have an XPOS, or a part of one.
	profiles map[string]*profile
	// xposOf counts the XPOS tags of each UPOS and features.
	xposOf map[analyze.Tag]map[string]int
	// width is the length of all tags if they are positional, or else 0.
	width int
	// positions has for each feature the position that gives it.
	positions map[string]int
	completed map[completion]analyze.Tag
}

type completion struct {
	tag     analyze.Tag
	capital int
	aspect  string
}

// A profile counts lemmas: all, by UPOS in lower case and capitalised, and by
// feature.
type profile struct {
	lemmas   int
	upos     [2]map[string]int
	features map[string]int
}

const (
	// Tags that all have one length of at least minPositions are positional.
	minPositions = 5
	// The first classPositions of a positional tag give its word class.
	classPositions = 2
	// A feature that impliedShare of a profile's lemmas have follows from it.
	impliedShare = 0.8
)

func newTagset(treebank []conllu.Sentence) *tagset {
	s := &tagset{
		positions: map[string]int{},
		profiles:  map[string]*profile{}, xposOf: map[analyze.Tag]map[string]int{}, completed: map[completion]analyze.Tag{},
	}
	seen, widths := map[token]bool{}, map[int]bool{}
	for t := range tokens(treebank, true) {
		if t.form = ""; !t.partial {
			seen[t], widths[len(t.tag.XPOS)], s.width = true, true, len(t.tag.XPOS)
		}
	}
	if len(widths) != 1 || s.width < minPositions {
		s.width = 0
	}
	byPosition := make([]map[*profile]bool, s.width)
	for i := range byPosition {
		byPosition[i] = map[*profile]bool{}
	}
	for t := range seen {
		universal := analyze.Tag{UPOS: t.tag.UPOS, Feats: t.tag.Feats}
		if s.xposOf[universal] == nil {
			s.xposOf[universal] = map[string]int{}
		}
		s.xposOf[universal][t.tag.XPOS]++
		s.note("="+t.tag.XPOS, t)
		for i := range s.width {
			key := positionKey(i, t.tag.XPOS[i])
			s.note(key, t)
			byPosition[i][s.note(t.tag.XPOS[:classPositions]+key, t)] = true
		}
	}
	s.findPositions(byPosition)
	return s
}

// positionKey names the value of a position. After a word class, it names the
// value within that class.
func positionKey(position int, value byte) string {
	return " " + strconv.Itoa(position) + ":" + string(rune(value))
}

func capitalIndex(lemma string) int {
	if text.CaseOf(lemma) == text.Lower {
		return 0
	}
	return 1
}

func (s *tagset) note(key string, t token) *profile {
	p := s.profiles[key]
	if p == nil {
		p = &profile{upos: [2]map[string]int{{}, {}}, features: map[string]int{}}
		s.profiles[key] = p
	}
	p.lemmas++
	p.upos[capitalIndex(t.lemma)][t.tag.UPOS]++
	for feature := range strings.FieldsFuncSeq(t.tag.Feats, func(r rune) bool { return r == '|' }) {
		p.features[feature]++
	}
	return p
}

// findPositions finds for each feature the position of the tags that, within
// a word class, predicts best which value a word has, if any.
func (s *tagset) findPositions(byPosition []map[*profile]bool) {
	for _, p := range s.profiles {
		for feature := range p.features {
			name, _, _ := strings.Cut(feature, "=")
			s.positions[name] = 0
		}
	}
	for name := range s.positions {
		best := 0
		for position, profiles := range byPosition {
			right := 0
			for p := range profiles {
				_, most, all := p.commonestValue(name)
				right += max(most, p.lemmas-all)
			}
			if right > best {
				best, s.positions[name] = right, position
			}
		}
	}
}

// commonestValue returns a feature's commonest value, how many lemmas have it,
// and how many have any.
func (p *profile) commonestValue(name string) (best string, most, all int) {
	for feature, n := range p.features {
		if value, ok := strings.CutPrefix(feature, name+"="); ok {
			if all += n; n > most || n == most && value < best {
				best, most = value, n
			}
		}
	}
	return best, most, all
}

// describing returns the profile that speaks for one position of an XPOS: that
// of the whole tag if the treebank has it. It returns nil if there is none.
func (s *tagset) describing(xpos string, position int) *profile {
	if p := s.profiles["="+xpos]; p != nil || s.width == 0 || len(xpos) != s.width {
		return p
	}
	key := positionKey(position, xpos[position])
	return cmp.Or(s.profiles[xpos[:classPositions]+key], s.profiles[key])
}

// knows reports whether a text is an XPOS of the treebank, or is built like one.
func (s *tagset) knows(xpos string) bool { return s.describing(xpos, 0) != nil }

// complete fills in the UPOS and features of a tag that has only an XPOS, or
// the XPOS of one that has none.
func (s *tagset) complete(tag analyze.Tag, lemma, aspect string) (analyze.Tag, error) {
	key := completion{tag, capitalIndex(lemma), aspect}
	if done, ok := s.completed[key]; ok {
		return done, nil
	}
	feats, err := morph.ParseFeatures(tag.Feats)
	if err != nil {
		return tag, err
	}
	switch p := s.describing(tag.XPOS, 0); {
	case tag.UPOS != "":
		tag.XPOS = cmp.Or(tag.XPOS, train.Mode(s.xposOf[analyze.Tag{UPOS: tag.UPOS, Feats: feats.String()}]))
	case tag.XPOS == "":
		return tag, errors.New("the row has no tag: want form, lemma and UPOS, or lemma, tag and form")
	case p == nil && s.width > 0 && len(tag.XPOS) == s.width:
		// A word class that the treebank lacks.
		tag.UPOS = "X"
	case p == nil:
		return tag, fmt.Errorf("the treebank lacks tag %.40q, so its UPOS is not known; give the columns form, lemma, UPOS, XPOS and features", tag.XPOS)
	default:
		tag.UPOS = cmp.Or(train.Mode(p.upos[key.capital]), train.Mode(p.upos[1-key.capital]))
		if tag.UPOS == "NOUN" && key.capital == 1 && s.width > 0 {
			tag.UPOS = "PROPN"
		}
		if len(feats) == 0 {
			feats = s.impliedFeats(tag.XPOS)
		}
		if aspect != "" {
			feats = feats.With("Aspect", aspect)
		}
	}
	tag.Feats = feats.String()
	s.completed[key] = tag
	return tag, nil
}

// impliedFeats returns the features that follow from an XPOS.
func (s *tagset) impliedFeats(xpos string) (feats morph.Features) {
	for name, position := range s.positions {
		if p := s.describing(xpos, position); p != nil {
			if value, most, _ := p.commonestValue(name); float64(most) >= impliedShare*float64(p.lemmas) {
				feats = feats.With(name, value)
			}
		}
	}
	return feats
}
