package orderfile

import (
	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/problem"
)

// Locate puts the file and line before a field error about an option that an
// order file set: "--paper: …" becomes "order.yaml:4: --paper: …". Any other
// error, and nil, is returned as it is.
func Locate(ctx *kong.Context, err error) error {
	var f *file
	if _, unbound := ctx.Call(func(bound *file) { f = bound }); unbound != nil {
		return err
	}
	if s, ok := f.settings[string(problem.OptionOf(err))]; ok {
		return f.at(s.line, err)
	}
	return err
}
