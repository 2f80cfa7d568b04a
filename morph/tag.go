package morph

import "context"

// The limits on a TagItem. A server has its own, on the size of a request.
const (
	MaxTagTextBytes = 256 << 20
	MaxTagWords     = 2_000_000
)

// A Tagger is the part of Morphology that tags.
type Tagger interface {
	Tag(ctx context.Context, opts Options, items []TagItem) ([]Result[Sentence], error)
}

// A TagItem is raw text or one sentence that is already cut into words. Set
// Text or Words, not both.
//
// The candidates of its Result are not rivals: they are the item's sentences,
// in order. Words give exactly one sentence, with one token for each word;
// Text that is only white space gives none.
type TagItem struct {
	// Text is cut into sentences, tokens and words. A blank line always ends a
	// sentence. A single line break does only after a heading or the like, not
	// where the text was wrapped.
	Text string
	// OneSentence says that Text is a single sentence, which is not to be split.
	OneSentence bool
	// Words are tagged as they stand, and never split or merged.
	Words []string
	// AllReadings asks for the readings that lost as well, in Word.Others.
	// Options.Top then limits the readings of a word, the chosen one included.
	AllReadings bool
}

// A Sentence is a run of tagged tokens. It has at least one.
type Sentence struct {
	Tokens []Token
}

// A Token is a stretch of the text. Only white space lies between two tokens.
type Token struct {
	// Form is the token as the text spells it.
	Form string
	// Bytes places the token in TagItem.Text, so that Form is
	// Text[Bytes.Start:Bytes.End]. It is zero for TagItem.Words.
	Bytes Span
	// Runes is the same place, counted in Unicode code points.
	Runes Span
	// Words has one word, or several for a multiword token: don't is do and
	// n't, zum is zu and dem.
	Words []Word
}

// A Span runs from Start up to but not including End, counted from zero.
type Span struct {
	Start, End int32
}

// A Word is a syntactic word and the reading that its context selects. The
// reading's Lemma and UPOS are never empty.
type Word struct {
	Form string
	Reading
	// Others are the word's other readings, best first, when the item asked
	// for them.
	Others []Reading
}
