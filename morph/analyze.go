package morph

// A Reading is one way to understand a word form.
type Reading struct {
	Lemma string
	// UPOS is the universal part of speech.
	UPOS string
	// XPOS is the language's own tag: Penn, STTS or Prague positional.
	XPOS string
	// Feats are UD features as CoNLL-U writes them (Case=Acc|Number=Sing), and
	// empty when there are none.
	Feats string
	// Probability is the calibrated chance that this is the right reading.
	Probability float32
	Source      Source
}
