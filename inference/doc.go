// Package inference runs Stemma in process. The server, the command and
// programs that embed Stemma all call its Engine:
//
//	engine, err := inference.New(en.Pack())
//	results, err := engine.Derive(ctx, morph.Options{}, items)
//
// Import only the languages that you need from the packs folder, or open a
// pack that you trained with OpenPack.
package inference
