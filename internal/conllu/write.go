package conllu

import "strings"

// Append appends the sentence as it was read, with the present Lemma, UPOS,
// XPOS, Feats and Misc of its words in their columns. The sentence must come
// from this package, with no word added or removed.
func (s *Sentence) Append(dst []byte) []byte {
	at := 0
	for i := range s.Words {
		w := &s.Words[i]
		dst = append(dst, s.Raw[at:w.lemmaStart]...)
		dst = AppendTags(dst, w.Lemma, w.UPOS, w.XPOS, w.Feats)
		dst = append(dst, s.Raw[w.featsEnd:w.miscStart]...)
		dst = AppendColumn(dst, w.Misc)
		at = int(w.miscEnd)
	}
	return append(dst, s.Raw[at:]...)
}

// AppendTags appends the four columns that tagging fills, with tabs between them.
func AppendTags(dst []byte, lemma, upos, xpos, feats string) []byte {
	dst = append(AppendColumn(dst, lemma), '\t')
	dst = append(AppendColumn(dst, upos), '\t')
	dst = append(AppendColumn(dst, xpos), '\t')
	return AppendColumn(dst, feats)
}

// AppendColumn appends value, or "_" when it is empty.
func AppendColumn(dst []byte, value string) []byte {
	if value == "" {
		return append(dst, '_')
	}
	return append(dst, value...)
}

// MissingEnd returns the line breaks that s lacks to end in a blank line, as
// the last sentence of a file may.
func (s *Sentence) MissingEnd() string {
	content := strings.TrimRight(s.Raw, " \t\r\n")
	if content == "" {
		return ""
	}
	lineBreak := "\n"
	if strings.HasSuffix(s.Raw, "\r\n") {
		lineBreak = "\r\n"
	}
	return strings.Repeat(lineBreak, max(2-strings.Count(s.Raw[len(content):], "\n"), 0))
}
