package analyze

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/table"
	"github.com/stemma-nlp/stemma/morph"
)

var universalTags = strings.Fields("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")

// DictionaryFile returns the full-form dictionary in a file. Its columns are
// "form lemma upos xpos feats frequency", of which the last three may be left
// out, or MorfFlex's "lemma tag form", or "form lemma tag", or as a header says.
// What a row leaves out of its tag is filled in as the treebank would have it.
func DictionaryFile(path string, treebank []conllu.Sentence) Lexicon {
	return func(add func(Entry)) error {
		tags := newTagset(treebank)
		format := table.Format{
			Columns: []table.Column{
				{Name: "form", Aliases: []string{"word", "word form"}, Valid: validWord},
				{Name: "lemma", Valid: validWord},
				{Name: "upos", Aliases: []string{"pos"}, Optional: true, Valid: validUPOS},
				{Name: "xpos", Aliases: []string{"tag"}, Optional: true},
				{Name: "feats", Aliases: []string{"features"}, Optional: true, Valid: validFeats},
				{Name: "frequency", Aliases: []string{"count", "freq"}, Optional: true, Valid: validFrequency},
			},
			Orders: columnOrder(path, tags),
		}
		return table.Read(path, format, func(row table.Row) error {
			f := row.Fields
			e := Entry{Form: f[0], Lemma: f[1], Tag: analyze.Tag{UPOS: strings.ToUpper(known(f[2])), XPOS: known(f[3]), Feats: known(f[4])}}
			frequency, _ := strconv.ParseFloat(f[5], 64)
			e.Frequency = int(math.Ceil(min(frequency, math.MaxInt32)))
			var aspect string
			if e.Tag.UPOS == "" {
				e.Lemma, aspect = splitPragueLemma(e.Lemma)
			}
			var err error
			if e.Tag, err = tags.complete(e.Tag, e.Lemma, aspect); err != nil {
				return err
			}
			add(e)
			return nil
		})
	}
}

// orderSampleRows is how many rows decide where the tags of a file are.
const orderSampleRows = 200

// columnOrder finds the order of a file that has no header from the column in
// which the tags are.
func columnOrder(path string, tags *tagset) [][]string {
	var second, third, universal, rows int
	firsts, thirds := map[string]bool{}, map[string]bool{}
	format := table.Format{Columns: []table.Column{{Name: "first"}, {Name: "second"}, {Name: "third"}}, Ragged: true}
	// The reading proper reports any fault, in its own terms.
	_ = table.Read(path, format, func(row table.Row) error {
		switch {
		case slices.Contains(universalTags, strings.ToUpper(row.Fields[2])) && !tags.knows(row.Fields[1]):
			universal++
		case tags.knows(row.Fields[1]):
			second++
			firsts[row.Fields[0]], thirds[row.Fields[2]] = true, true
		case tags.knows(row.Fields[2]):
			third++
		}
		if rows++; rows == orderSampleRows {
			return io.EOF
		}
		return nil
	})
	switch {
	case second > max(third, universal) && len(firsts) > len(thirds)+len(thirds)/2:
		// A lemma has several forms, so this is no column of lemmas.
		return [][]string{{"form", "xpos", "lemma"}}
	case second > max(third, universal):
		return [][]string{{"lemma", "xpos", "form"}}
	case third > universal:
		return [][]string{{"form", "lemma", "xpos"}}
	}
	return nil
}

func known(column string) string {
	if column == "_" {
		return ""
	}
	return column
}

func validWord(word string) error {
	if len(word) > maxTokenBytes {
		return fmt.Errorf("it has %d bytes; the limit is %d", len(word), maxTokenBytes)
	}
	return nil
}

func validUPOS(upos string) error {
	if upos != "_" && !slices.Contains(universalTags, strings.ToUpper(upos)) {
		return errors.New("it is neither a UPOS tag, such as NOUN, nor an XPOS tag of the treebank")
	}
	return nil
}

func validFeats(feats string) error {
	_, err := morph.ParseFeatures(feats)
	return err
}

func validFrequency(frequency string) error {
	if n, err := strconv.ParseFloat(frequency, 64); frequency != "_" && (err != nil || n < 0 || math.IsNaN(n)) {
		return errors.New("a frequency is a number of tokens, such as 1200")
	}
	return nil
}

// splitPragueLemma strips the number and comments off a lemma such as
// stát-2_:W_^(něco_se_přihodilo), and returns the aspect that they give.
func splitPragueLemma(lemma string) (raw, aspect string) {
	for i := 1; i+1 < len(lemma); i++ {
		c, next := lemma[i], lemma[i+1]
		isNumber := c == '-' && '0' <= next && next <= '9'
		if !isNumber && c != '`' && (c != '_' || !strings.ContainsRune(":;,^", rune(next))) {
			continue
		}
		switch imperfective, perfective := strings.Contains(lemma[i:], "_:T"), strings.Contains(lemma[i:], "_:W"); {
		case imperfective && !perfective:
			aspect = "Imp"
		case perfective && !imperfective:
			aspect = "Perf"
		}
		return lemma[:i], aspect
	}
	return lemma, ""
}
