package main

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/table"
	"github.com/stemma-nlp/stemma/internal/textfile"
)

// The most that a block holds, unless one line is longer or the task sets its own lines.
const (
	blockLines = 256
	blockBytes = 32 << 10
)

// A block is a run of input lines, each of them one item.
type block struct {
	// first is the number of the first line, from 1.
	first int
	lines []string
	// faults refuse lines by their index.
	faults map[int]error
	// err ends the input. A block with one has no lines.
	err error
}

func (b block) bytes() (n int) {
	for _, line := range b.lines {
		n += len(line)
	}
	return n
}

// lastFilled returns the number of the last line that is not blank, or zero.
func (b block) lastFilled() int {
	for i, line := range slices.Backward(b.lines) {
		if strings.TrimSpace(line) != "" || b.faults[i] != nil {
			return b.first + i
		}
	}
	return 0
}

// refuse records a line's fault, unless it has one already.
func (b *block) refuse(index int, fault error) {
	if b.faults == nil {
		b.faults = map[int]error{}
	}
	if b.faults[index] == nil {
		b.faults[index] = fault
	}
}

// printable makes a refused line fit to show in its row.
func printable(line string) string {
	return strings.NewReplacer("\x00", "\uFFFD", "\n", " ", "\r", " ").Replace(strings.ToValidUTF8(line, "\uFFFD"))
}

// readBlocks ends a block as soon as no further line has arrived, so a person
// or program that waits for each answer gets it.
func readBlocks(r io.Reader, maxLines int) iter.Seq[block] {
	return func(yield func(block) bool) {
		scanner := textfile.NewScanner(textfile.Decode(r), textfile.Stdin)
		b := block{first: 1}
		// The lines of a block share one string.
		var text []byte
		var ends []int
		flush := func() bool {
			b.lines = make([]string, len(ends))
			joined, start := string(text), 0
			for i, end := range ends {
				b.lines[i], start = joined[start:end], end
			}
			full := b
			b, text, ends = block{first: b.first + len(ends)}, text[:0], ends[:0]
			return len(full.lines) == 0 || yield(full)
		}
		for {
			if scanner.Scan() {
				text = append(text, scanner.Bytes()...)
			} else if err := scanner.Err(); scanner.Resume() {
				b.refuse(len(ends), errors.Unwrap(err))
				text = append(text, printable(scanner.Text())...)
			} else {
				if flush() && err != nil {
					yield(block{err: err})
				}
				return
			}
			ends = append(ends, len(text))
			if (len(ends) == maxLines || len(text) >= blockBytes || !scanner.Buffered()) && !flush() {
				return
			}
		}
	}
}

func argumentBlocks(args []string) iter.Seq[block] {
	return func(yield func(block) bool) {
		first := 1
		for lines := range slices.Chunk(slices.Clone(args), blockLines) {
			b := block{first: first, lines: lines}
			for i, line := range lines {
				if !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") {
					b.refuse(i, errors.New("an argument must be one line of UTF-8 text"))
					lines[i] = printable(line)
				}
			}
			if first += len(lines); !yield(b) {
				return
			}
		}
	}
}

// pairUp takes arguments two at a time, unless they are whole lines already.
func pairUp(args []string) []string {
	if len(args)%2 == 1 || slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "\t") }) {
		return args
	}
	var lines []string
	for pair := range slices.Chunk(args, 2) {
		lines = append(lines, pair[0]+"\t"+pair[1])
	}
	return lines
}

// firstField returns what stands before any tab. Quotes stay, as they may be
// the word.
func firstField(line string) string {
	field, _, _ := strings.Cut(line, "\t")
	return strings.TrimSpace(field)
}

// loneWord is firstField, less the quotes and trailing separators that a
// spreadsheet puts around a word. Punctuation by itself is a word too, and stays.
func loneWord(line string) string {
	word := firstField(line)
	if word == "" {
		return word
	}
	if last := word[len(word)-1]; last != ',' && last != ';' && last != '"' || !strings.ContainsFunc(word, unicode.IsLetter) {
		return word
	}
	return table.Tab.Split(nil, strings.TrimRight(word, ",;"))[0]
}

// A pairFormat reads lines of a word and a label, such as a relation.
type pairFormat struct {
	// name is what errors call the label.
	name string
	// fallback is the label of a line that has none: the value of --as.
	fallback string
	// optional, unless nil, is a flag that makes the label optional.
	optional *bool
	// noPhrases says that a word never holds a comma or semicolon, and that
	// labels are in capitals. So --as suits any table with words in its first column.
	noPhrases bool
}

func (p *pairFormat) needsLabel() bool {
	return p.fallback == "" && (p.optional == nil || !*p.optional)
}

func (p *pairFormat) lines(args []string) []string {
	if p.needsLabel() {
		return pairUp(args)
	}
	return args
}

// parse cuts a line at its tab, and ignores any further fields. Other
// separators count only where a label is needed, as they may be part of a phrase.
func (p *pairFormat) parse(line string) (word, label string, err error) {
	var fields [2]string
	copy(fields[:], table.Tab.Split(fields[:0], line))
	// A tab inside quotes would add a column to the item's row.
	word, label = strings.ReplaceAll(fields[0], "\t", " "), strings.ReplaceAll(fields[1], "\t", " ")
	if label == "" && (p.needsLabel() || p.noPhrases && strings.ContainsAny(word, ",;")) {
		word, label = cutTyped(firstField(line))
	}
	if p.noPhrases {
		if end := strings.IndexAny(label, ",;"); end >= 0 {
			label = label[:end]
		}
		if p.fallback != "" && !looksLikeLabel(label) {
			label = ""
		}
	}
	if label == "" && word != "" && p.needsLabel() {
		err = fmt.Errorf("%.40q has no %s: put a tab and the %[2]s after it, or use --as", word, p.name)
	}
	if label == "" {
		label = p.fallback
	}
	return word, label, err
}

// cutTyped cuts a line that has no tab. A phrase may hold spaces, and a label
// commas and semicolons, so the first of those separates unless a label has
// begun before it: "go V;PST" and "dům Case=Acc,Dat" are cut at the space.
func cutTyped(line string) (word, label string) {
	punctuation, space := strings.IndexAny(line, ",;"), strings.LastIndexByte(line, ' ')
	inLabel := space >= 0 && punctuation > space && looksLikeLabel(line[space+1:punctuation])
	switch {
	case punctuation >= 0 && !inLabel:
		separator := table.Separator(line[punctuation])
		fields := append(separator.Split(nil, line), "")
		return fields[0], strings.TrimSuffix(strings.Join(fields[1:], string(rune(separator))), string(rune(separator)))
	case space >= 0:
		return strings.TrimSpace(line[:space]), line[space+1:]
	}
	return line, ""
}

// looksLikeLabel reports whether s is a feature, or in capitals as tags and relations are.
func looksLikeLabel(s string) bool {
	return strings.Contains(s, "=") || s == strings.ToUpper(s) && s != strings.ToLower(s)
}
