package tag

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
)

const (
	// restyledShare is the share of sentences that are also learned in another style.
	restyledShare = 0.12
	// maxSentenceWords cuts a freak sentence, whose batch would take much memory.
	maxSentenceWords = 256
)

// appendStyles appends the example of a sentence, and sometimes a restyled one.
func (p *preparer) appendStyles(dst []*example, sentence []conllu.Word, rng *rand.Rand) []*example {
	for words := range slices.Chunk(sentence, maxSentenceWords) {
		if dst = append(dst, p.prepare(words)); rng.Float64() < restyledShare {
			dst = append(dst, p.prepare(restyle(words, rng)))
		}
	}
	return dst
}

var (
	respellings = []func(string) string{strings.ToUpper, strings.ToUpper, strings.ToLower, strings.ToLower, text.Capitalise, strings.Clone}
	// trailers end messages in any language.
	trailers = []string{"😀", "👍", "❤️", ":-)", ":(", ";)", "!!!", "...", "https://example.com/a?b=1", "www.example.org", "name@example.com", "#2024"}
)

// restyle returns the words as a headline, a shout or a hasty message would
// write them. Treebanks of edited prose have none of these.
func restyle(words []conllu.Word, rng *rand.Rand) []conllu.Word {
	words = slices.Clone(words)
	respell := respellings[rng.IntN(len(respellings))]
	for i := range words {
		words[i].Form = respell(words[i].Form)
	}
	if last := len(words) - 1; last > 0 && words[last].UPOS == "PUNCT" && rng.IntN(2) == 0 {
		words = words[:last]
	}
	if rng.IntN(4) == 0 {
		// It has no tag, and teaches only that its neighbours keep theirs.
		words = append(words, conllu.Word{Form: trailers[rng.IntN(len(trailers))]})
	}
	return words
}
