// Package en embeds Stemma's English pack. The pack is licensed under CC BY-SA
// 4.0; data/NOTICE credits its sources.
package en

import (
	"embed"

	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/internal/pack"
)

//go:embed data
var files embed.FS

// Pack returns the English pack.
func Pack() *inference.Pack { return pack.MustEmbed(files, "data") }
