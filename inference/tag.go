package inference

import (
	"context"
	"errors"
	"slices"

	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/inference/tokenize"
	"github.com/stemma-nlp/stemma/morph"
)

// Tag gives each word the reading that its context selects, in time linear in
// the size of the items. Text and words may hold any bytes. PredictOnly changes
// nothing, since the tagger has no table of answers.
func (e *Engine) Tag(ctx context.Context, opts morph.Options, items []morph.TagItem) ([]morph.Result[morph.Sentence], error) {
	pick := func(l *language) (t *tagging, err error) {
		t = &tagging{done: ctx.Done()}
		if t.tagger, err = l.tagger(); err != nil {
			return nil, err
		}
		// A pack without a tokeniser still tags words.
		if slices.ContainsFunc(items, func(item morph.TagItem) bool { return item.Text != "" }) {
			if t.tokenizer, err = l.tokenizer(); errors.Is(err, morph.ErrUnsupported) {
				t.noTokenizer, err = err, nil
			}
		}
		return t, err
	}
	results, err := run(ctx, e, opts, items, pick, (*tagging).answer)
	if err == nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return results, err
}

// A tagging is the state of one call.
type tagging struct {
	tagger      *tag.Model
	tokenizer   *tokenize.Model
	noTokenizer error
	// done stops a long text between two sentences.
	done <-chan struct{}

	forms    []string
	readings []morph.Reading
}

func (t *tagging) answer(opts morph.Options, items []morph.TagItem, results []morph.Result[morph.Sentence]) {
	for i := range items {
		results[i].Candidates, results[i].Err = t.split(&items[i])
		for _, s := range results[i].Candidates {
			select {
			case <-t.done:
				return
			default:
				t.tag(s.Tokens, items[i].AllReadings, opts.Top)
			}
		}
	}
}

// split returns the item's sentences, whose words have only their forms.
func (t *tagging) split(item *morph.TagItem) ([]morph.Sentence, error) {
	switch {
	case item.Text == "":
		return wordSentence(item.Words)
	case len(item.Words) > 0:
		return nil, morph.Refuse(morph.ErrInvalid, "the item has both text and words; give one of them")
	case len(item.Text) > morph.MaxTagTextBytes:
		return nil, morph.Refuse(morph.ErrTooLarge, "the text has %d bytes; the limit is %d", len(item.Text), morph.MaxTagTextBytes)
	case t.noTokenizer != nil:
		return nil, t.noTokenizer
	case item.OneSentence:
		return t.tokenizer.SplitSentence(item.Text), nil
	}
	return t.tokenizer.Split(item.Text), nil
}

func wordSentence(forms []string) ([]morph.Sentence, error) {
	switch empty := slices.Index(forms, ""); {
	case len(forms) == 0:
		return nil, nil
	case len(forms) > morph.MaxTagWords:
		return nil, morph.Refuse(morph.ErrTooLarge, "the sentence has %d words; the limit is %d", len(forms), morph.MaxTagWords)
	case empty >= 0:
		return nil, morph.Refuse(morph.ErrInvalid, "word %d of the sentence is empty", empty+1)
	}
	tokens, words := make([]morph.Token, len(forms)), make([]morph.Word, len(forms))
	for i, form := range forms {
		words[i].Form, tokens[i].Form, tokens[i].Words = form, form, words[i:i+1:i+1]
	}
	return []morph.Sentence{{Tokens: tokens}}, nil
}

// tag fills in the readings of one sentence.
func (t *tagging) tag(tokens []morph.Token, all bool, top int) {
	t.forms = t.forms[:0]
	for i := range tokens {
		for k := range tokens[i].Words {
			t.forms = append(t.forms, tokens[i].Words[k].Form)
		}
	}
	var ranked [][]morph.Reading
	if all {
		ranked = t.tagger.Readings(t.forms)
	} else {
		t.readings = t.tagger.Tag(t.readings[:0], t.forms)
	}
	n := 0
	for i := range tokens {
		for k := range tokens[i].Words {
			w := &tokens[i].Words[k]
			if !all {
				w.Reading = t.readings[n]
			} else if w.Reading = ranked[n][0]; top != 1 && len(ranked[n]) > 1 {
				if w.Others = ranked[n][1:]; top > 0 {
					w.Others = w.Others[:min(top-1, len(w.Others))]
				}
			}
			n++
		}
	}
}
