//go:build unix && integration

package main

import "testing"

// This needs grpcurl, which knows the API only through reflection.
func TestIntegrationGrpcurl(t *testing.T) { checkConsoleBlocks(t, "../../docs/api.md") }

func TestIntegrationReadme(t *testing.T) { checkConsoleBlocks(t, "../../README.md") }
