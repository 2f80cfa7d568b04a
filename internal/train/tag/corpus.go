package tag

import (
	"github.com/stemma-nlp/stemma/inference/tokenize"
	"github.com/stemma-nlp/stemma/internal/textfile"
)

// Split cuts paragraphs of raw text into sentences and words.
func Split(paragraphs []string, tokenizer *tokenize.Model) (t Text) {
	var forms []string
	for _, paragraph := range paragraphs {
		for _, s := range tokenizer.Split(paragraph) {
			forms = forms[:0]
			for _, token := range s.Tokens {
				for _, w := range token.Words {
					forms = append(forms, w.Form)
				}
			}
			t.Add(forms)
		}
	}
	return t
}

// maxCorpusBytes of raw text are enough for the profiles, and bound the memory
// that training takes.
const maxCorpusBytes = 256 << 20

// ReadParagraphs returns the lines of some files of raw text, up to 256 MB.
func ReadParagraphs(paths ...string) (paragraphs []string, err error) {
	size := 0
	for _, path := range paths {
		r, err := textfile.Open(path)
		if err != nil {
			return nil, err
		}
		defer r.Close()
		lines := textfile.NewScanner(r, path)
		for size < maxCorpusBytes && lines.Scan() {
			paragraphs, size = append(paragraphs, lines.Text()), size+len(lines.Text())
		}
		if err := lines.Err(); err != nil {
			return nil, err
		}
	}
	return paragraphs, nil
}
