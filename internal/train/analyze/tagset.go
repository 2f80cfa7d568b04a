package analyze

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// A tagset knows how the columns of a treebank's tags go together.
type tagset struct {
	// profiles describe the words that have an XPOS, or a part of one.
	profiles map[string]*profile
	// xposOf counts the XPOS tags of each UPOS and features.
	xposOf map[analyze.Tag]map[string]int
	// width is the length of all tags if they are positional, or else 0.
	width     int
	completed map[completion]analyze.Tag
}

type completion struct {
	tag     analyze.Tag
	capital bool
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
	s := &tagset{profiles: map[string]*profile{}, xposOf: map[analyze.Tag]map[string]int{}, completed: map[completion]analyze.Tag{}}
	seen, widths := map[token]bool{}, map[int]bool{}
	for t := range tokens(treebank, true) {
		if t.form = ""; !t.partial {
			seen[t], widths[len(t.tag.XPOS)], s.width = true, true, len(t.tag.XPOS)
		}
	}
	if len(widths) != 1 || s.width < minPositions {
		s.width = 0
	}
	for t := range seen {
		universal := analyze.Tag{UPOS: t.tag.UPOS, Feats: t.tag.Feats}
		if s.xposOf[universal] == nil {
			s.xposOf[universal] = map[string]int{}
		}
		s.xposOf[universal][t.tag.XPOS]++
		s.note("="+t.tag.XPOS, t)
		for i := range s.width {
			for _, key := range positionKeys(t.tag.XPOS, i) {
				s.note(key, t)
			}
		}
	}
	return s
}

// positionKeys name a position's value within its word class, and in any.
func positionKeys(xpos string, i int) [2]string {
	anyClass := strconv.Itoa(i) + ":" + xpos[i:i+1]
	return [2]string{xpos[:classPositions] + " " + anyClass, anyClass}
}

func capitalIndex(lemma string) int {
	if text.CaseOf(lemma) == text.Lower {
		return 0
	}
	return 1
}

func (s *tagset) note(key string, t token) {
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
}

// describing returns the profiles that speak for an XPOS: its own, or those of
// its positions, the word class first.
func (s *tagset) describing(xpos string) []*profile {
	if p := s.profiles["="+xpos]; p != nil {
		return []*profile{p}
	}
	if s.width == 0 || len(xpos) != s.width || s.profiles[positionKeys(xpos, 0)[1]] == nil {
		return nil
	}
	var profiles []*profile
	for i := range s.width {
		keys := positionKeys(xpos, i)
		if p := cmp.Or(s.profiles[keys[0]], s.profiles[keys[1]]); p != nil && xpos[i] != '-' {
			profiles = append(profiles, p)
		}
	}
	return profiles
}

// knows reports whether a text is an XPOS of the treebank, or is built like one.
func (s *tagset) knows(xpos string) bool { return len(s.describing(xpos)) > 0 }

// complete fills in the UPOS and features of a tag that has only an XPOS, or
// the XPOS of one that has none.
func (s *tagset) complete(tag analyze.Tag, lemma, aspect string) (analyze.Tag, error) {
	if tag.UPOS != "" && tag.XPOS != "" {
		return tag, nil
	}
	capital := capitalIndex(lemma)
	if done, ok := s.completed[completion{tag, capital == 1, aspect}]; ok {
		return done, nil
	}
	done := tag
	switch profiles := s.describing(tag.XPOS); {
	case tag.UPOS != "":
		done.XPOS = commonest(s.xposOf[tag])
	case tag.XPOS == "":
		return tag, errors.New("the row has no tag: want form, lemma and UPOS, or lemma, tag and form")
	case len(profiles) == 0 && s.width > 0 && len(tag.XPOS) == s.width:
		// A word class that the treebank lacks.
		done.UPOS = "X"
	case len(profiles) == 0:
		return tag, fmt.Errorf("the treebank lacks tag %.40q, so its UPOS is not known; give the columns form, lemma, UPOS, XPOS and features", tag.XPOS)
	default:
		done.UPOS = cmp.Or(commonest(profiles[0].upos[capital]), commonest(profiles[0].upos[1-capital]))
		if done.UPOS == "NOUN" && capital == 1 && s.width > 0 {
			done.UPOS = "PROPN"
		}
		done.Feats = cmp.Or(tag.Feats, impliedFeats(profiles, aspect))
	}
	s.completed[completion{analyze.Tag{UPOS: strings.Clone(tag.UPOS), XPOS: strings.Clone(tag.XPOS), Feats: strings.Clone(tag.Feats)}, capital == 1, aspect}] = done
	return done, nil
}

func commonest(counts map[string]int) (best string) {
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		if counts[value] > counts[best] {
			best = value
		}
	}
	return best
}

// impliedFeats returns the features that follow from profiles. Of two values
// for one feature, that with the greater share wins.
func impliedFeats(profiles []*profile, aspect string) string {
	var feats morph.Features
	shares := map[string]float64{}
	for _, p := range profiles {
		for _, feature := range slices.Sorted(maps.Keys(p.features)) {
			name, value, _ := strings.Cut(feature, "=")
			if share := float64(p.features[feature]) / float64(p.lemmas+1); float64(p.features[feature]) >= impliedShare*float64(p.lemmas) && share > shares[name] {
				feats, shares[name] = feats.With(name, value), share
			}
		}
	}
	if aspect != "" {
		feats = feats.With("Aspect", aspect)
	}
	return feats.String()
}
