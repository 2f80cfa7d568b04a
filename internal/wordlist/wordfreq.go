package wordlist

import (
	"fmt"
	"io"
	"math"
	"unicode/utf8"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/stemma-nlp/stemma/internal/textfile"
)

func readWordfreq(path string) (words []string, shares []float64, err error) {
	file, err := textfile.OpenBytes(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	if words, shares, err = decodeWordfreq(file); err == nil {
		_, err = io.Copy(io.Discard, file) // an archive's checksum is at its end
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: not a valid wordfreq file: %w", path, err)
	}
	return words, shares, nil
}

// decodeWordfreq reads the cBpack format: an array of a header and then lists
// of words, of which list i has the frequency 10^(-i/100).
func decodeWordfreq(r io.Reader) (words []string, shares []float64, err error) {
	decoder := msgpack.NewDecoder(r)
	decoder.DisallowUnknownFields(true)
	length, err := decoder.DecodeArrayLen()
	if err != nil {
		return nil, nil, err
	}
	var header struct {
		Format  string `msgpack:"format"`
		Version int    `msgpack:"version"`
	}
	if err := decoder.Decode(&header); err != nil {
		return nil, nil, err
	}
	if header.Format != "cB" || header.Version != 1 {
		return nil, nil, fmt.Errorf("format %.20q, version %d; wanted cB, version 1", header.Format, header.Version)
	}
	for list := range length - 1 {
		size, err := decoder.DecodeArrayLen()
		if err != nil {
			return nil, nil, err
		}
		share := math.Pow(10, -float64(list)/100)
		for range size {
			word, err := decoder.DecodeString()
			if err != nil {
				return nil, nil, err
			}
			if word == "" || !utf8.ValidString(word) {
				return nil, nil, fmt.Errorf("word %d is empty or not UTF-8", len(words)+1)
			}
			words, shares = append(words, word), append(shares, share)
		}
	}
	return words, shares, nil
}
