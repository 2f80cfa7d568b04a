package flect

import (
	"math/bits"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
)

// The templates of features and contexts. Saved models depend on their order.
const (
	cellPOS linear.Feature = iota + 1
	contextEnding
	contextAnalogy
	contextScript
	ofCell
	ofEnd
	ofStart
	ofVowels
	ofShape
	ofLemma
	ofSibling
	ofHead
	changeEnd
	changeStart
	changeInside
	formEnd
	formStart
	formShape
	formJoint
	formGram
	listed
	analogy
	likeHead
	frequency
	newGrams
	siblingMiddles
	siblingTails
	siblingFronts
	siblingStart
	siblingEnd
	siblingChange
	variantRank
	variantTail
	variantKin
)

// Choice describes the candidates, in their order. It is valid until the next Start.
func (s *Search) Choice() *linear.Choice {
	s.choice.Reset()
	s.lemma.read(s.word.Lemma, s.model.Vowels)
	s.describeWord()
	s.lemmaGrams = gramSet{}
	s.lemmaGrams.add(s.word.Lemma)
	s.grams = s.lemmaGrams
	for _, k := range s.siblings {
		s.grams.add(k.Form)
	}
	lemmaZipf := s.model.Frequencies.Zipf(s.word.Lemma)
	for i := range s.Candidates {
		c := &s.Candidates[i]
		s.own = s.own[:0]
		s.describeChanges(c)
		s.describeForm(c)
		s.describeSupport(c)
		s.describeKinship(c)
		if len(s.model.Frequencies) > 0 && c.Form != s.word.Lemma {
			use := frequency.Int(int(lemmaZipf)).Int(int(s.model.Frequencies.Zipf(c.Form) + 0.99))
			s.add(use, use.With(s.cell.POS), use.With(s.cell.Key))
		}
		class := c.class
		if class >= s.model.Classes {
			class = linear.NoClass
		}
		s.choice.Add(class, s.own...)
	}
	return &s.choice
}

func (s *Search) add(features ...linear.Feature) { s.own = append(s.own, features...) }

// describeWord lists the features that are weighed for each script as a whole.
func (s *Search) describeWord() {
	cell, lemma := s.cell, &s.lemma
	f := append(s.choice.Shared,
		ofCell.With(cell.Key), ofCell.With(cell.Kind).Int(int(s.word.Case)), ofCell.With(cell.Key).With(cell.Kind),
		ofLemma.Text(s.word.Lemma), ofShape.With(lemma.template), ofShape.With(lemma.template).With(cell.Key),
		ofShape.With(lemma.endShape).Int(min(lemma.syllables, 4)), ofShape.With(cell.Kind).Int(min(lemma.syllables, 4)),
		ofVowels.With(lemma.vowels[1]), ofVowels.With(lemma.vowels[2]),
		ofStart.With(lemma.starts[2]), ofStart.With(lemma.starts[3]), ofStart.With(lemma.starts[4]))
	for _, atom := range cell.Atoms {
		f = append(f, ofCell.With(atom))
	}
	for n := 1; n < len(lemma.ends); n++ {
		end := ofEnd.With(lemma.ends[n])
		f = append(f, end)
		if n <= 4 {
			f = append(f, end.With(cell.Key).With(cell.Kind))
		}
		if n <= 3 && cell.Kind != cell.POS {
			f = append(f, end.With(cell.Kind), end.With(cell.Key))
		}
	}
	for _, k := range s.siblings {
		script := ofSibling.Text(string(k.Script))
		f = append(f, script, script.With(k.Cell.Key).With(cell.Key))
	}
	s.choice.Shared = f
}

// describeChanges lists the parts of a script, which rare scripts share with others.
func (s *Search) describeChanges(c *Candidate) {
	cell, lemma := s.cell, &s.lemma
	oldEnd, newEnd := c.script.End()
	oldStart, newStart := c.script.Start()
	cut, end := changeEnd.Text(oldEnd), changeEnd.Text(oldEnd).Text(newEnd)
	start := changeStart.Text(oldStart).Text(newStart)
	inside := changeInside.Text(c.script.Inside())
	s.add(end.With(cell.Key), end.With(lemma.ends[2]), end.With(lemma.ends[3]),
		cut.With(lemma.ends[2]).With(cell.Key), cut.With(lemma.ends[3]), cut.With(lemma.ends[4]),
		start.With(cell.Key), start.With(lemma.starts[2]).With(cell.Key), start.With(lemma.starts[3]), start.With(lemma.ends[4]),
		inside.With(cell.Key), inside.With(lemma.ends[3]), inside.With(lemma.ends[5]), inside.With(lemma.starts[3]).With(cell.Key),
		inside.With(lemma.firstWordEnds[2]).With(cell.Key), inside.With(end), inside.With(start).With(cell.Key))
	for _, atom := range cell.Atoms {
		s.add(start.With(atom), inside.With(atom))
	}
}

// describeForm says how much a candidate looks like the other forms of its cell.
func (s *Search) describeForm(c *Candidate) {
	cell, lemma := s.cell, &s.lemma
	var form spelling
	form.read(c.Form, s.model.Vowels)
	for n := 1; n <= 6; n++ {
		s.add(formEnd.With(form.ends[n]).With(cell.Key))
	}
	for _, atom := range cell.Atoms {
		s.add(formEnd.With(form.ends[2]).With(atom), formEnd.With(form.ends[4]).With(atom))
	}
	s.add(formEnd.With(form.ends[1]).With(cell.Bare), formEnd.With(form.ends[2]).With(cell.Bare))
	harmony := formShape.With(form.vowels[1])
	s.add(formStart.With(form.starts[2]).With(cell.Key), formStart.With(form.starts[4]).With(cell.Key),
		formStart.With(form.firstWordEnds[3]).With(cell.Key),
		formShape.With(form.template).With(cell.Key), formShape.With(form.template).With(lemma.template),
		harmony.With(lemma.vowels[1]), harmony.With(lemma.vowels[2]), harmony.With(lemma.vowels[3]))
	// The letters around the first change show whether the parts join well.
	at := text.SharedPrefix(s.word.Lemma, c.Form)
	var before [4]linear.Feature
	hashEnds(before[:], c.Form[:at])
	next, size := utf8.DecodeRuneInString(c.Form[at:])
	second, _ := utf8.DecodeRuneInString(c.Form[at+size:])
	joint := formJoint.Int(int(next))
	s.add(joint.With(before[1]), joint.With(before[2]), joint.With(before[3]), joint.Int(int(second)).With(before[1]),
		joint.Int(int(second)).With(lemma.vowels[1]))
	// So do the runs of letters that the lemma lacks, wherever they are.
	var previous linear.Feature
	for gram := range grams(c.Form) {
		if !s.lemmaGrams.has(gram) {
			s.add(gram, gram.With(cell.Key), gram.With(previous))
		}
		previous = gram
	}
}

// describeSupport says who proposed a candidate, and how surely.
func (s *Search) describeSupport(c *Candidate) {
	share := 6 * c.count / (c.total + 1)
	s.add(listed.Int(c.depth), listed.Int(c.depth).Int(share), listed.Int(c.depth).Int(share).Int(bits.Len(uint(c.count))))
	// Each step that a confidence passes has a weight, so near values share most.
	for level := range c.best {
		kind := analogy.Int(level).Int(min(len(s.borrowed), 1))
		for step := float32(0); step < c.best[level]; step += 0.15 {
			s.add(kind.Int(int(step * 10)))
		}
		for step := float32(0.25); step < c.votes[level]; step *= 1.5 {
			s.add(kind.Int(int(step * 10)).Int(0))
		}
	}
	if c.likeHead != 0 {
		s.add(c.likeHead, c.likeHead.With(s.cell.POS), c.likeHead.Text(s.word.Lemma[:len(s.word.Lemma)-len(s.word.Head)]))
		for n := 4; n <= min(utf8.RuneCountInString(s.word.Head), 7); n++ {
			s.add(likeHead.Int(n))
		}
	}
}

// describeKinship compares a candidate with the known forms of its lemma.
func (s *Search) describeKinship(c *Candidate) {
	if len(s.siblings) == 0 {
		return
	}
	lacking := newGrams.Int(min(s.grams.lacking(c.Form), 10))
	s.add(lacking.Int(len(s.siblings)/3), lacking.With(s.cell.Key).Int(len(s.siblings)/3))
	oldEnd, _ := c.script.End()
	kept := text.SharedPrefix(c.Form, s.word.Lemma)
	for _, k := range s.siblings {
		pair := k.Cell.Key.With(s.cell.Key)
		start, end := text.SharedPrefix(c.Form, k.Form), sharedEnd(c.Form, k.Form)
		tails := siblingTails.Text(k.Form[start:]).Text(c.Form[start:])
		fronts := siblingFronts.Text(k.Form[:len(k.Form)-end]).Text(c.Form[:len(c.Form)-end])
		// Sharing more with a sibling than with the lemma shows the same changed stem.
		beyond := siblingStart.Int(max(-2, min(3, start-kept)))
		siblingOldEnd, _ := k.Script.End()
		change := siblingChange.Int(likeness(c.script.Inside(), k.Script.Inside())).Int(likeness(oldEnd, siblingOldEnd))
		shift := difference(k.Cell, s.cell)
		after := min(end, len(c.Form)-start, len(k.Form)-start)
		middles := siblingMiddles.Text(k.Form[start : len(k.Form)-after]).Text(c.Form[start : len(c.Form)-after])
		s.add(middles.With(shift), beyond.With(shift), change.With(shift), siblingEnd.Int(min(end, 6)).With(shift))
		s.add(tails, tails.With(pair), fronts, beyond, beyond.With(s.cell.Key), change, change.With(pair))
		letters := siblingEnd.Int(min(utf8.RuneCountInString(c.Form[len(c.Form)-end:]), 5))
		for _, atom := range s.cell.Atoms {
			for _, other := range k.Cell.Atoms {
				if atom == other {
					s.add(letters.With(atom), beyond.With(atom))
				}
			}
		}
	}
}

// likeness tells apart whether two changes are absent, equal or different.
func likeness(a, b string) int {
	n := min(len(a), 1) + 2*min(len(b), 1)
	if a == b {
		n += 4
	}
	return n
}
