package morph

// An InflectItem asks for forms of a word or phrase.
type InflectItem struct {
	// Lemma is a dictionary form or a phrase. A word that the pack knows only as
	// a form of another lemma stands for that lemma: "went" for "go".
	Lemma string
	// Features name the wanted form in one of three notations: UD, with or
	// without the part of speech (NOUN|Case=Dat|Number=Plur); the language's own
	// tag, with MorphoDiTa's wildcards (NNS, NN?P3); or a UniMorph bundle
	// (N;DAT;PL). What they leave out is inferred.
	Features string
	// Paradigm asks for every cell that agrees with Features, which may then be
	// empty. Cells come in the order of a grammar's table, and Options.Top limits
	// the variants of each cell.
	Paradigm bool
	// Reinflect says that Lemma may be any form, even one that is a lemma too
	// ("saw") or that no dictionary holds. It is analysed first.
	Reinflect bool
}

// An Inflection is one proposed form.
type Inflection struct {
	// Form follows the letter case of the item's lemma.
	Form string
	// Lemma is the word that was inflected. It differs from the item's when that
	// was an inflected form.
	Lemma string
	// UPOS, XPOS and Feats are the full tag of Form, as in a Reading. A pack
	// trained on UniMorph bundles has the bundle in XPOS.
	UPOS, XPOS, Feats string
	// Inferred are those of Feats that the item left out, such as a noun's gender.
	Inferred string
	// Probability is the chance that Form is the right form.
	Probability float32
	Source      Source
}
