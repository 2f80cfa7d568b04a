package tag

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/morph"
)

// Retag returns a copy of gold with the readings that tag gives for each
// sentence's forms, one for each form.
func Retag(gold []conllu.Sentence, tag func(forms []string) []morph.Reading) []conllu.Sentence {
	system := slices.Clone(gold)
	for i := range system {
		s := &system[i]
		s.Words = slices.Clone(s.Words)
		for k, r := range tag(s.Forms()) {
			s.Words[k].SetReading(r)
		}
	}
	return system
}

// TagWords has the tagger tag the gold words.
func TagWords(ctx context.Context, tagger morph.Tagger, opts morph.Options, gold []conllu.Sentence) ([]conllu.Sentence, error) {
	items := make([]morph.TagItem, len(gold))
	for i := range gold {
		items[i].Words = gold[i].Forms()
	}
	system, err := tagItems(ctx, tagger, opts, items)
	for i := range system {
		system[i].Multiwords = gold[i].Multiwords
	}
	return system, err
}

// TagText has the tagger tokenise and tag the gold sentences' RawText.
func TagText(ctx context.Context, tagger morph.Tagger, opts morph.Options, gold []conllu.Sentence) ([]conllu.Sentence, error) {
	return tagItems(ctx, tagger, opts, []morph.TagItem{{Text: RawText(gold)}})
}

func tagItems(ctx context.Context, tagger morph.Tagger, opts morph.Options, items []morph.TagItem) ([]conllu.Sentence, error) {
	results, err := tagger.Tag(ctx, opts, items)
	if err != nil {
		return nil, err
	}
	var system []conllu.Sentence
	for _, result := range results {
		if result.Err != nil {
			return nil, fmt.Errorf("cannot tag: %w", result.Err)
		}
		system = append(system, Convert(result.Candidates)...)
	}
	return system, nil
}

// Convert turns an answer into sentences that Compare takes.
func Convert(answer []morph.Sentence) []conllu.Sentence {
	sentences := make([]conllu.Sentence, len(answer))
	for i := range answer {
		s := &sentences[i]
		for _, t := range answer[i].Tokens {
			if len(t.Words) > 1 {
				s.Multiwords = append(s.Multiwords, conllu.Multiword{Start: len(s.Words), End: len(s.Words) + len(t.Words), Form: t.Form})
			}
			for _, w := range t.Words {
				s.Words = append(s.Words, conllu.Word{Form: w.Form})
				s.Words[len(s.Words)-1].SetReading(w.Reading)
			}
		}
	}
	return sentences
}

// RawText returns the running text of a treebank, as the shared task gave it
// to systems: a blank line between paragraphs, and no mark between sentences.
func RawText(gold []conllu.Sentence) string {
	var b strings.Builder
	for i := range gold {
		switch {
		case i == 0:
		case gold[i].StartsParagraph():
			b.WriteString("\n\n")
		case gold[i-1].SpaceAfter():
			b.WriteByte(' ')
		}
		b.WriteString(gold[i].Text())
	}
	return b.String()
}
