// Package de embeds Stemma's German pack. The pack is licensed under CC BY-SA
// 4.0; data/NOTICE credits its sources.
package de

import (
	"embed"

	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/internal/pack"
)

//go:embed data
var files embed.FS

// Pack returns the German pack.
func Pack() *inference.Pack { return pack.MustEmbed(files, "data") }
