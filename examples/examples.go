// Package examples embeds the order files of this folder and what they name, for the
// console to offer as starting points.
package examples

import "embed"

// Files holds each file under its path in this folder.
//
//go:embed *.yaml *.txt *.csv *.json *.pdf *.png fonts/*-Bold.otf
var Files embed.FS
