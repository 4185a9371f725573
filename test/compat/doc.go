// Package compat proves that orders which an earlier release stored still open.
//
// Each archive in samples_test.go is an --out folder exactly as a release left it.
// Never write its files again: a test that fails here has found a break.
// "Compatibility" in docs/formats.md says how to add a sample.
package compat
